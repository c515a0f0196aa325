"""Times dlx_solver beside xcover and exact_cover, in one process and on one thread, and prints a table.

Usage: python benches/from_python.py [INSTANCE...]

The Python that runs it needs all three packages. Each time covers one call, from the same lists or array to the answer.
"""

import itertools
import math
import os
import sys
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import dlx_solver
import exact_cover
import numpy
import xcover

Options = list[list[Hashable]]
# A call is repeated until it has had this many seconds, and its least time counts.
SECONDS_OF_REPEATS = 2.0
PENTOMINOES = (
    ".oo/oo./.o. ooooo oooo/o... oo../.ooo ooo/oo. ooo/.o./.o. o.o/ooo o../o../ooo o../oo./.oo .o./ooo/.o. oooo/.o.. "
    "oo./.o./.oo"
)


class Instance(NamedTuple):
    name: str
    solutions: int
    options: Options
    secondary: tuple[Hashable, ...] = ()


def orientations(picture: str) -> list[tuple[tuple[int, int], ...]]:
    cells = [(y, x) for y, row in enumerate(picture.split("/")) for x, mark in enumerate(row) if mark == "o"]
    found = set()
    for down, right, is_swapped in itertools.product((1, -1), (1, -1), (False, True)):
        moved = sorted((down * x, right * y) if is_swapped else (down * y, right * x) for y, x in cells)
        found.add(tuple((y - moved[0][0], x - moved[0][1]) for y, x in moved))
    return sorted(found)


def placements(picture: str, rows: int, columns: int) -> Options:
    board = list(itertools.product(range(rows), range(columns)))
    placed: Options = [[(y + dy, x + dx) for dy, dx in shape] for shape in orientations(picture) for y, x in board]
    return [option for option in placed if set(option) <= set(board)]


def pentominoes(rows: int, columns: int, solutions: int) -> Instance:
    options = [[shape, *cells] for shape in PENTOMINOES.split() for cells in placements(shape, rows, columns)]
    return Instance(f"pentominoes-{rows}x{columns}", solutions, options)


def queens(n: int, solutions: int) -> Instance:
    options: Options = [[("r", y), ("c", x), ("+", y + x), ("-", y - x)] for y in range(n) for x in range(n)]
    diagonals = tuple(dict.fromkeys(item for option in options for item in option[2:]))
    return Instance(f"queens-{n}", solutions, options, diagonals)


def langford(n: int, solutions: int) -> Instance:
    options: Options = [[-pair, at, at + pair + 1] for pair in range(1, n + 1) for at in range(2 * n - pair - 1)]
    return Instance(f"langford-{n}", solutions, options)


def latin_squares(n: int, solutions: int) -> Instance:
    cube = itertools.product(range(n), repeat=3)
    return Instance(f"latin-{n}", solutions, [[("p", y, x), ("r", y, v), ("c", x, v)] for y, x, v in cube])


def partitions(n: int, solutions: int) -> Instance:
    subsets: Options = [[item for item in range(n) if bits >> item & 1] for bits in range(1, 2**n)]
    return Instance(f"partitions-{n}", solutions, subsets)


def sudoku() -> Instance:
    givens = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    options: Options = [
        [("p", y, x), ("r", y, v), ("c", x, v), ("b", y // 3, x // 3, v)]
        for y, x, v in itertools.product(range(9), range(9), "123456789")
        if givens[9 * y + x] in (".", v)
    ]
    return Instance("sudoku", 1, options)


def as_matrix(instance: Instance) -> Any:  # noqa: ANN401
    """exact_cover has no secondary items, so each gets an option of its own that covers it where no other does."""
    options = instance.options + [[item] for item in instance.secondary]
    items = dict.fromkeys(item for option in options for item in option)
    return numpy.array([[item in option for item in items] for option in options])


def seconds(call: Callable[[], int], expected: int) -> float:
    times: list[float] = []
    while sum(times) < SECONDS_OF_REPEATS:
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
        if answer != expected:
            sys.exit(f"a solver found {answer} solutions, not {expected}")
    return min(times)


def measure(instance: Instance) -> list[tuple[float, float]]:
    """Our time and the rival's: for a count and a listing beside xcover, and then beside exact_cover."""
    options, secondary, matrix = instance.options, instance.secondary, as_matrix(instance)
    calls: list[Callable[[], int]] = [
        lambda: dlx_solver.Problem(secondary=secondary, options=options).count(),
        lambda: sum(1 for _ in dlx_solver.covers(options, secondary=secondary)),
        # xcover counts by listing.
        lambda: sum(1 for _ in xcover.covers(options, secondary=secondary)),
        lambda: dlx_solver.get_solution_count(matrix),
        lambda: exact_cover.get_solution_count(matrix),
        # Without the number, exact_cover would search twice.
        lambda: len(dlx_solver.get_all_solutions(matrix, instance.solutions + 1)),
        lambda: len(exact_cover.get_all_solutions(matrix, instance.solutions + 1)),
    ]
    times = [seconds(call, instance.solutions) for call in calls]
    return [(times[ours], times[theirs]) for ours, theirs in [(0, 2), (1, 2), (3, 4), (5, 6)]]


def main() -> None:
    os.environ["DLX_THREADS"] = "1"
    instances = [
        pentominoes(4, 15, 1472),
        queens(12, 14200),
        langford(11, 35584),
        latin_squares(5, 161280),
        partitions(10, 115975),
        Instance("dominoes-6x8", 167089, placements("oo", 6, 8)),
        sudoku(),
    ]
    chosen = [instance for instance in instances if instance.name in sys.argv[1:] or not sys.argv[1:]]
    if len(chosen) < len(sys.argv[1:]):
        sys.exit(f"the instances are {', '.join(instance.name for instance in instances)}")
    # This call has numba compile whatever it has not yet.
    list(xcover.covers([[1, 2], [1], [2]]))
    print("| Instance | Solutions | Count, xcover | List, xcover | Count, exact_cover | List, exact_cover |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for instance in chosen:
        pairs = measure(instance)
        ratios.append([theirs / ours for ours, theirs in pairs])
        cells = [f"{theirs / ours:.1f}× ({1000 * ours:.1f} ms)" for ours, theirs in pairs]
        print(f"| {instance.name} | {instance.solutions:,} | {' | '.join(cells)} |", flush=True)
    means = [f"{math.prod(column) ** (1 / len(column)):.1f}×" for column in zip(*ratios)]
    print(f"| Geometric mean | | {' | '.join(means)} |")


if __name__ == "__main__":
    main()
