"""Solve, count and draw exact-cover problems, chessboard placements and puzzles.

Make a subject with `Problem`, `queens`, `place`, `tile`, `sudoku` or `puzzle`, and ask it the questions of `Subject`:

>>> queens(8).count(up_to_symmetry=True)
12
"""

from ._native import VERSION
from .boards import Placement, place, queens, tile
from .drop_in import covers, covers_bool, get_all_solutions, get_exact_cover, get_solution_count
from .error import Error, InputError, InputWarning, InternalError, NoSolution, Stopped, UnknownItemError
from .problem import Problem
from .puzzles import Puzzle, puzzle, sudoku
from .results import Best, Drawing, Estimate, Forced, Frequencies, Interval, Piece, Progress, Solution
from .subject import Settings, Subject

__version__ = VERSION
__all__ = [
    "Best", "Drawing", "Error", "Estimate", "Forced", "Frequencies", "InputError", "InputWarning", "InternalError",
    "Interval", "NoSolution", "Piece", "Placement", "Problem", "Progress", "Puzzle", "Settings", "Solution", "Stopped",
    "Subject", "UnknownItemError", "covers", "covers_bool", "get_all_solutions", "get_exact_cover",
    "get_solution_count", "place", "puzzle", "queens", "sudoku", "tile",
]  # fmt: skip
