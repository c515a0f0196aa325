"""Chess pieces and tilings on boards."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from .arguments import (
    Cell,
    Flags,
    Source,
    as_list,
    cell_flags,
    is_one_line,
    spell_cell,
    spell_size,
    switch_flags,
    value_flags,
)
from .grids import Grid, plain, read_grid, spell_mark
from .results import Cells, from_json
from .run import load
from .subject import Settings, Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

Board = int | tuple[int, ...] | Grid
"""A size (`8`, `"6x10"`, `(3, 4, 5)`, `"hexagon:3"`), a picture, a file, or rows of cells."""
Lattice = Literal["square", "hex", "triangle", "sphere"]
Wrap = Literal["columns", "rows", "both", "all"]


def surface_flags(lattice: str | None, wrap: str | None, torus: bool, free: str | int | None) -> Flags:
    mark = free if free is None or isinstance(free, str) else spell_mark(plain(free))
    return value_flags(lattice=lattice, wrap=wrap, free=mark) + switch_flags(torus=torus)


def read_board(board: Any, lattice: str | None) -> Source:
    if isinstance(board, str):
        # A size is never taken for the name of a file.
        is_size = is_one_line(board) and (bool(re.fullmatch(r"[\dx]+", board)) or not os.path.isfile(board))
    elif isinstance(board, tuple):
        is_size = not any(isinstance(side, Iterable) for side in board)
    else:
        is_size = not isinstance(board, Iterable | os.PathLike)
    if is_size:
        return Source(spell_size(board), is_size=True)
    picture = read_grid(board, one_letter=True)
    # Rows of cells have no size line, but the reader would take a lone 1 above one more cell for that.
    is_square_rows = lattice in (None, "square") and not isinstance(board, str | bytes | os.PathLike)
    if is_square_rows and re.fullmatch(r"1\n.\n", picture.text):
        return Source("2x1\n" + picture.text)
    return picture


class Placement(Subject):
    """Pieces on a board, as `place` and `queens` make them."""

    def polynomial(self, **settings: Unpack[Settings]) -> list[int]:
        """The numbers of placements of 0, 1, 2, … pieces, whatever k is."""
        return list(self._start("", settings, command="poly").wait())

    def paths(self, **settings: Unpack[Settings]) -> int:
        """The number of paths from the board's first cell to its last that go right, down or to the next layer."""
        return int(self._start("", settings, command="paths").wait())

    def route(self, start: Cell, goal: Cell, **settings: Unpack[Settings]) -> Cells | None:
        """A shortest route for one piece, with both its ends, or None if there is none."""
        text = self._start("", settings, [("from", spell_cell(start)), ("to", spell_cell(goal))], "distance").wait()
        return from_json(json.loads(text)["cells"]) if text else None


def place(
    piece: str,
    board: Board,
    k: int | Literal["min", "max", "any"] | None = None,
    *,
    require: Iterable[Cell] = (),
    forbid: Iterable[Cell] = (),
    walls: bool = False,
    torus: bool = False,
    dominate: bool = False,
    allow_attacks: bool = False,
    weights: Grid | None = None,
    lattice: Lattice | None = None,
    wrap: Wrap | None = None,
    free: str | int | None = None,
) -> Placement:
    """k pieces that do not attack each other; by default as many as the board's shortest side.

    `piece` is a name such as "rook", or moves such as "ride:0,1+leap:1,2". The keywords are the flags of `dlx place`.
    """
    flags = surface_flags(lattice, wrap, torus, free) + value_flags(piece=piece, k=k)
    flags += cell_flags(require=require, forbid=forbid)
    flags += switch_flags(walls=walls, dominate=dominate, allow_attacks=allow_attacks)
    return Placement(load("place", flags, read_board(board, lattice), None if weights is None else read_grid(weights)))


def queens(board: Board, k: int | Literal["min", "max", "any"] | None = None, **rules: Any) -> Placement:
    """Short for `place("queen", board, k, **rules)`."""
    return place("queen", board, k, **rules)


def tile(
    board: Board,
    *shapes: str,
    without: Iterable[str] = (),
    no_flips: bool = False,
    no_turns: bool = False,
    allow_gaps: bool = False,
    optional: Iterable[Cell] = (),
    require: Iterable[Cell] = (),
    forbid: Iterable[Cell] = (),
    lattice: Lattice | None = None,
    wrap: Wrap | None = None,
    torus: bool = False,
    free: str | int | None = None,
) -> Subject:
    """The tilings of a board by shapes such as "pentominoes", "domino:any" or "ooo/.o.:2..3".

    The keywords are the flags of `dlx tile`.
    """
    flags = surface_flags(lattice, wrap, torus, free) + cell_flags(optional=optional, require=require, forbid=forbid)
    flags += [("shape", shape) for shape in shapes] + [("without", str(shape)) for shape in as_list(without)]
    flags += switch_flags(no_flips=no_flips, no_turns=no_turns, allow_gaps=allow_gaps)
    return Subject(load("tile", flags, read_board(board, lattice)))
