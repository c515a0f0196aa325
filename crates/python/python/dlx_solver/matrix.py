"""From a 0/1 matrix to its rows. An array is read by its own methods, so NumPy and SciPy are not imported."""

from collections.abc import Iterable
from typing import Any

from .error import InputError
from .grids import blank_error, cell_error, plain

Matrix = Iterable[Iterable[Any]]
DIGITS = b"0" + b"1" * 255


def read_rows(matrix: Matrix, *, any_number: bool) -> tuple[list[bytes], int]:
    """Returns the rows and their width. With `any_number`, whatever is not 0 counts as 1."""
    if hasattr(matrix, "__array__") and not has_masked_cell(matrix):
        array = matrix.__array__()
        if array.ndim != 2:
            raise InputError(f"a matrix has 2 dimensions, not {array.ndim}")
        if array.dtype.kind in "biuf" and (any_number or ((array == 0) | (array == 1)).all()):
            digits, width = array.astype(bool).tobytes().translate(DIGITS), array.shape[1]
            return [digits[row * width : (row + 1) * width] for row in range(len(array))], width
    rows: list[bytes] = []
    for line, row in enumerate(map(plain, plain(matrix)), 1):
        if not isinstance(row, Iterable):
            raise cell_error(line, 1, "a matrix has 2 dimensions, but this is not a row")
        rows.append(bytes(is_one(cell, line, column, any_number) for column, cell in enumerate(row, 1)))
        if len(rows[-1]) != len(rows[0]):
            raise InputError(f"line {line}: this row has {len(rows[-1])} cells, not {len(rows[0])}", line, 1)
    return [row.translate(DIGITS) for row in rows], len(rows[0]) if rows else 0


def read_sparse_rows(matrix: Any, *, any_number: bool) -> tuple[list[list[int]], int]:
    """Returns the columns of each row's ones, and the width. A sparse matrix may be far too large to spell out."""
    if matrix.ndim != 2:
        raise InputError(f"a matrix has 2 dimensions, not {matrix.ndim}")
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    rows: list[list[int]] = [[] for _ in range(matrix.shape[0])]
    for row, column, cell in zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist()):
        if is_one(cell, row + 1, column + 1, any_number):
            rows[row].append(column)
    return rows, matrix.shape[1]


def has_masked_cell(array: Any) -> bool:
    # A data frame's `mask` is a method.
    mask: Any = getattr(array, "mask", None)
    return hasattr(mask, "any") and bool(mask.any())


def is_one(cell: Any, line: int, column: int, any_number: bool) -> bool:
    if cell not in (0, 1):
        if plain(cell) is None:
            raise blank_error(line, column)
        if not (any_number and hasattr(cell, "__abs__")):
            raise cell_error(line, column, f"{cell!r} is not 0 or 1")
    return bool(cell)
