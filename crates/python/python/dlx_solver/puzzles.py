"""Sudokus and puzzle files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .arguments import Cell, Size, Source, Text, cell_flags, is_one_line, read_text, spell_size, value_flags
from .grids import Grid, read_grid
from .run import load
from .subject import Settings, Subject, draw_flags

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Puzzle(Subject):
    """A sudoku or a puzzle file. A notebook shows it unsolved."""

    @property
    def text(self) -> str:
        """The text that it was read from."""
        return self._loaded.source.text

    def as_file(self) -> str:
        """The puzzle file that its address or its `.non` nonogram stands for, or else its text."""
        return str(self._start("as-file", {}).wait())

    def generate(
        self, *, seed: int | None = None, symmetric_clues: bool = False, **settings: Unpack[Settings]
    ) -> Puzzle | None:
        """The puzzle with clues for its `?`s, or with givens, so that it has one solution; None if it has none."""
        command, flags = self._loaded.command, self._loaded.flags
        text = self._start("generate", settings, flags + draw_flags(seed, symmetric_clues=symmetric_clues)).wait()
        return Puzzle(load(command, flags, Source(text))) if text else None

    def _repr_svg_(self) -> str | None:
        return self.unsolved().svg()


def sudoku(source: Grid, *, size: int | None = None, box: str | tuple[int, int] | None = None) -> Puzzle:
    """One sudoku from 4×4 to 25×25: a line, a grid, a file, or rows of numbers with 0 or a blank for an empty cell.

    `size`, or a `box` such as "2x3", settles a text that has two readings.
    """
    is_line = isinstance(source, str) and is_one_line(source) and not os.path.isfile(source)
    text = Source(str(source).removeprefix("\ufeff")) if is_line else read_grid(source, blank=".")
    return Puzzle(load("sudoku", value_flags(size=size, box=None if box is None else spell_size(box)), text))


def puzzle(
    source: Text, *, board: Size | None = None, require: Iterable[Cell] = (), forbid: Iterable[Cell] = ()
) -> Puzzle:
    """A puzzle file, a puzz.link address or a `.non` nonogram. The keywords are the flags of `dlx puzzle`."""
    is_address = isinstance(source, str) and re.search(r"://|/p(\.html)?\?", source) and not os.path.isfile(source)
    text = Source(str(source).removeprefix("\ufeff")) if is_address else read_text(source)
    flags = value_flags(board=None if board is None else spell_size(board))
    return Puzzle(load("puzzle", flags + cell_flags(require=require, forbid=forbid), text))
