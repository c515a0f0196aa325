"""From a 0/1 array or nested lists to rows of digits. An array is read by its own methods, so NumPy is not imported."""

from collections.abc import Iterable
from typing import Any

from .error import InputError

Matrix = Iterable[Iterable[Any]]
DIGITS = b"0" + b"1" * 255


def read_rows(matrix: Matrix, *, any_number: bool) -> tuple[list[bytes], int]:
    """Returns the rows and their width. With `any_number`, whatever is not 0 counts as 1."""
    if hasattr(matrix, "__array__"):
        array = matrix.__array__()
        if array.ndim != 2:
            raise InputError(f"a matrix has 2 dimensions, not {array.ndim}")
        if array.dtype.kind in "biuf" and (any_number or ((array == 0) | (array == 1)).all()):
            digits, width = array.astype(bool).tobytes().translate(DIGITS), array.shape[1]
            return [digits[row * width : (row + 1) * width] for row in range(len(array))], width
        matrix = array.tolist()
    rows: list[bytes] = []
    for line, row in enumerate(matrix, 1):
        if not isinstance(row, Iterable):
            raise InputError(f"line {line}: a matrix has 2 dimensions, but this is not a row", line, 1)
        rows.append(read_row(row, line, any_number))
        if len(rows[-1]) != len(rows[0]):
            raise InputError(f"line {line}: this row has {len(rows[-1])} cells, not {len(rows[0])}", line, 1)
    return rows, len(rows[0]) if rows else 0


def read_row(row: Iterable[Any], line: int, any_number: bool) -> bytes:
    bits = bytearray()
    for column, cell in enumerate(row, 1):
        if cell not in (0, 1) and not (any_number and hasattr(cell, "__abs__")):
            raise InputError(f"line {line}, column {column}: {cell!r} is not 0 or 1", line, column)
        bits.append(bool(cell))
    return bytes(bits).translate(DIGITS)
