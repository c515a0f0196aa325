"""From arrays and nested lists to the text of a board, its weights or a sudoku. NumPy and SciPy are not imported."""

import math
import os
import re
from collections.abc import Iterable
from typing import Any

from .arguments import Source, Text, read_text
from .error import InputError

Grid = Text | Iterable[Iterable[Any]]
"""A text, the path of a file, or rows of cells."""

# A reader would take these to stand between cells.
SEPARATORS = re.compile(r'[\s,;"]')


def plain(value: Any) -> Any:
    """An array as nested lists, and its scalar as Python's own. A masked cell becomes None."""
    if hasattr(value, "toarray"):
        value = value.toarray()
    elif hasattr(value, "__array__") and not hasattr(value, "tolist"):
        value = value.__array__()
    return value.tolist() if hasattr(value, "tolist") else value


def cell_error(line: int, column: int, fault: str) -> InputError:
    return InputError(f"line {line}, column {column}: {fault}", line, column)


def blank_error(line: int, column: int) -> InputError:
    return cell_error(line, column, "this cell is blank or masked; give every cell a value")


def spell_mark(mark: Any) -> str:
    """The mark as a reader takes it. A blank cell, which may be None or NaN, has no text."""
    if mark is None or (isinstance(mark, float) and math.isnan(mark)):
        return ""
    # A large float may have been rounded, so it stays one for the reader to refuse.
    is_whole = isinstance(mark, int) or (isinstance(mark, float) and mark.is_integer() and abs(mark) < 2**53)
    return str(int(mark) if is_whole else mark).strip()


def spell_row(row: Any, line: int, blank: str | None, one_letter: bool) -> str:
    if isinstance(row, str):
        return row
    if not isinstance(row, Iterable):
        raise cell_error(line, 1, "a grid has 2 dimensions, but this is not a row")
    marks = []
    # A reader would skip a row without cells.
    for column, cell in enumerate(list(row) or [None], 1):
        if not (mark := spell_mark(plain(cell)) or blank):
            raise blank_error(line, column)
        if SEPARATORS.search(mark) or (one_letter and len(mark) > 1):
            raise cell_error(line, column, f"{cell!r} is not the mark of one cell")
        marks.append(mark)
    return " ".join(marks)


def read_grid(source: Grid, *, blank: str | None = None, one_letter: bool = False) -> Source:
    """A blank cell gets the mark `blank`, or is refused. With `one_letter`, so is a mark of several characters."""
    if isinstance(source, str | bytes | os.PathLike):
        return read_text(source)
    rows = enumerate(plain(source), 1)
    return Source("\n".join(spell_row(plain(row), line, blank, one_letter) for line, row in rows) + "\n")
