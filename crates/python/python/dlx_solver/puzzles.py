"""Sudokus and puzzle files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from . import _native
from .arguments import Cell, Source, Text, is_one_line, read_text, spell_cells, spell_size, whole_number
from .error import InputError
from .grids import Grid, read_grid
from .run import Loaded, load
from .subject import Settings, Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Puzzle(Subject):
    """A sudoku or a puzzle file, with the `text` that it was read from. A notebook shows it unsolved."""

    def __init__(self, loaded: Loaded, text: str, read: Callable[[str], Puzzle] | None) -> None:
        super().__init__(loaded)
        self.text, self._read = text, read

    def generate(self, *, seed: int | None = None, **settings: Unpack[Settings]) -> Puzzle | None:
        """The puzzle with givens added, so that it has one solution and none of them can go; None if it has none."""
        if self._read is None:
            raise InputError("`generate` cannot be used with `require` or `forbid`; put them in the puzzle's text")
        text = self._ask("generate", settings, seed)
        return self._read(text) if text else None

    def _repr_svg_(self) -> str | None:
        return self.unsolved().svg()


def sudoku(source: Grid, *, size: int | None = None, box: str | tuple[int, int] | None = None) -> Puzzle:
    """One sudoku from 4×4 to 25×25: a line, a grid, a file, or rows of numbers with 0 or a blank for an empty cell.

    `size`, or a `box` such as "2x3", settles a text that has two readings.
    """
    is_line = isinstance(source, str) and is_one_line(source) and not os.path.isfile(source)
    text = Source(str(source).removeprefix("\ufeff")) if is_line else read_grid(source, blank=".")
    size = None if size is None else whole_number("size", size, 4, 25)
    loaded = load(_native.sudoku, text, size, None if box is None else spell_size(box))
    return Puzzle(loaded, text.text, partial(sudoku, size=size, box=box))


def puzzle(source: Text, *, require: Iterable[Cell] = (), forbid: Iterable[Cell] = ()) -> Puzzle:
    """A puzzle in TOML, as text or a file. A piece covers each cell of `require`, and those of `forbid` are blocked."""
    text, cells = read_text(source), (spell_cells(require), spell_cells(forbid))
    return Puzzle(load(_native.puzzle, text, *cells), text.text, None if any(cells) else puzzle)
