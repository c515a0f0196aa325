"""Chess pieces and tilings on boards."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native
from .arguments import Cell, Source, is_one_line, spell_cells, spell_size
from .error import InputError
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


class Surface(NamedTuple):
    size: str | None
    picture: Source | None
    lattice: str | None
    wrap: str | None
    free: str | None


def read_surface(board: Any, lattice: str | None, wrap: str | None, torus: bool, free: str | int | None) -> Surface:
    if torus and wrap is not None:
        raise InputError("`wrap` cannot be used with `torus`; leave one of them out")
    wrap = "all" if torus else wrap
    if not (free is None or isinstance(free, str)):
        free = spell_mark(plain(free))
    if free is not None and len(free) != 1:
        raise InputError("free must be one character or digit")
    if isinstance(board, str):
        # A size is never taken for the name of a file.
        is_size = is_one_line(board) and (bool(re.fullmatch(r"[\dx]+", board)) or not os.path.isfile(board))
    elif isinstance(board, tuple):
        is_size = not any(isinstance(side, Iterable) for side in board)
    else:
        is_size = not isinstance(board, Iterable | os.PathLike)
    if is_size:
        return Surface(spell_size(board), None, lattice, wrap, free)
    picture = read_grid(board, one_letter=True)
    # Rows of cells have no size line, but the reader would take a lone 1 above one more cell for that.
    is_square_rows = lattice in (None, "square") and not isinstance(board, str | bytes | os.PathLike)
    if is_square_rows and re.fullmatch(r"1\n.\n", picture.text):
        picture = Source("2x1\n" + picture.text)
    return Surface(None, picture, lattice, wrap, free)


class Placement(Subject):
    """Pieces on a board, as `place` and `queens` make them."""

    def polynomial(self, **settings: Unpack[Settings]) -> list[int]:
        """The numbers of placements of 0, 1, 2, … pieces, whatever k is."""
        counts: list[int] = self._ask("polynomial", settings)
        return counts

    def paths(self, **settings: Unpack[Settings]) -> int:
        """The number of paths from the board's first cell to its last that go right, down or to the next layer."""
        count: int = self._ask("paths", settings)
        return count

    def route(self, start: Cell, goal: Cell, **settings: Unpack[Settings]) -> Cells | None:
        """A shortest route for one piece, with both its ends, or None if there is none."""
        text = self._ask("route", settings, ends=spell_cells([start, goal]))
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
    surface, amount = read_surface(board, lattice, wrap, torus, free), None if k is None else str(k)
    cells, table = (spell_cells(require), spell_cells(forbid)), None if weights is None else read_grid(weights)
    return Placement(load(_native.place, piece, surface, amount, *cells, walls, dominate, allow_attacks, table))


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
    surface, omitted = (
        read_surface(board, lattice, wrap, torus, free),
        [without] if isinstance(without, str) else list(without),
    )
    cells = spell_cells(optional), spell_cells(require), spell_cells(forbid)
    if not shapes:
        raise InputError("a tiling needs at least one shape")
    if allow_gaps and cells[0]:
        raise InputError("`optional` cannot be used with `allow_gaps`; leave one of them out")
    return Subject(load(_native.tile, surface, list(shapes), omitted, no_flips, no_turns, allow_gaps, *cells))
