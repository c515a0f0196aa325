#!/usr/bin/env python3
"""Write the benchmark suite as DLX text files: instances.py OUT_DIR [NAME ...].

Item names have at most 8 characters and colours one, so Knuth's programs read every file.
"""
import random
import sys
from collections.abc import Callable
from itertools import combinations, permutations, product
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
Cell = tuple[int, ...]
# Primary items, secondary items, options.
Problem = tuple[list[str], list[str], list[list[str]]]

PENTOMINOES = {
    "F": ".##/##./.#.", "I": "#####", "L": "####/#...", "N": "###./..##",
    "P": "###/##.", "T": "###/.#./.#.", "U": "#.#/###", "V": "#../#../###",
    "W": "#../##./.##", "X": ".#./###/.#.", "Y": "####/.#..", "Z": "##./.#./.##",
}


def cells(picture: str) -> list[Cell]:
    rows = picture.split("/")
    return [(r, c, 0) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]


def orientations(shape: list[Cell]) -> list[tuple[Cell, ...]]:
    seen = set()
    for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        moved = [tuple(cell[a] * s for a, s in zip(axes, signs)) for cell in shape]
        low = [min(cell[a] for cell in moved) for a in range(3)]
        seen.add(tuple(sorted(tuple(x - m for x, m in zip(cell, low)) for cell in moved)))
    return sorted(seen)


def tiling(box: Cell, pieces: dict[str, str], once: bool) -> Problem:
    """Fill `box` with flat `pieces`: each exactly once, or each any number of times."""
    name = {cell: "%d.%d.%d" % cell for cell in product(*map(range, box))}
    options = []
    for piece, picture in pieces.items():
        for shape in orientations(cells(picture)):
            for origin in name:
                placed = [tuple(map(sum, zip(cell, origin))) for cell in shape]
                if all(cell in name for cell in placed):
                    options.append([piece] * once + [name[cell] for cell in placed])
    return list(pieces) * once + list(name.values()), [], options


def diagonals(n: int) -> list[str]:
    return [f"{kind}{i}" for kind in "ab" for i in range(2 * n - 1)]


def lines(n: int) -> list[str]:
    return [f"{kind}{i}" for i in range(n) for kind in "rc"]


def queen_options(n: int) -> list[list[str]]:
    return [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n - 1}"] for r, c in product(range(n), repeat=2)]


def queens(n: int) -> Problem:
    return lines(n), diagonals(n), queen_options(n)


def k_queens(n: int, k: int) -> Problem:
    return [f"{k}|Q"], lines(n) + diagonals(n), [["Q"] + option for option in queen_options(n)]


def dominating_queens(n: int, k: int) -> Problem:
    def sees(a: Cell, b: Cell) -> bool:
        return a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])

    board = list(product(range(n), repeat=2))
    options = [["Q"] + ["%d.%d" % b for b in board if sees(a, b)] for a in board]
    return [f"{k}|Q"] + [f"1:{k}|%d.%d" % cell for cell in board], [], options


def langford(n: int) -> Problem:
    options = [[f"d{d}", f"s{i}", f"s{i + d + 1}"] for d in range(1, n + 1) for i in range(2 * n - d - 1)]
    return [f"d{d}" for d in range(1, n + 1)] + [f"s{i}" for i in range(2 * n)], [], options


def set_partitions(n: int) -> Problem:
    items = [f"e{i}" for i in range(n)]
    return items, [], [list(part) for size in range(1, n + 1) for part in combinations(items, size)]


def latin_squares(n: int) -> Problem:
    options = [[f"p{r}.{c}", f"r{r}.{v}", f"c{c}.{v}"] for r, c, v in product(range(n), repeat=3)]
    return sorted({item for option in options for item in option}), [], options


def tatami(n: int) -> Problem:
    """Dominoes and monominoes, no four of which meet at a point: a domino's middle touches each inner point."""
    squares, points = list(product(range(n), repeat=2)), list(product(range(1, n), repeat=2))
    options = [[f"c{r}.{c}"] for r, c in squares]
    for (r, c), (down, right) in product(squares, [(0, 1), (1, 0)]):
        if max(r + down, c + right) < n:
            touched = [f"v{y}.{x}" for y, x in [(r + down, c + right), (r + 1, c + 1)] if (y, x) in points]
            options.append([f"c{r}.{c}", f"c{r + down}.{c + right}", *touched])
    return [f"c{r}.{c}" for r, c in squares] + [f"1:2|v{r}.{c}" for r, c in points], [], options


def grid_puzzle(n: int, box: int, clues: dict[Cell, int]) -> Problem:
    """A Latin square, or a sudoku if `box` is nonzero, with the given clues."""
    options = []
    for r, c, d in product(range(n), repeat=3):
        if clues.get((r, c), d) == d:
            option = [f"p{r}.{c}", f"r{r}.{d}", f"c{c}.{d}"]
            options.append(option + [f"b{r // box * box + c // box}.{d}"] if box else option)
    return sorted({item for option in options for item in option}), [], options


def sudoku(box: int, clue_count: int, seed: int) -> Problem:
    n, rng = box * box, random.Random(seed)

    def order(size: int) -> list[int]:
        return sorted(range(size), key=lambda _: rng.random())

    def value(r: int, c: int) -> int:
        return (box * (rows[r] % box) + rows[r] // box + cols[c]) % n

    rows, cols = ([band * box + i for band in order(box) for i in order(box)] for _ in "rc")
    return grid_puzzle(n, box, {divmod(i, n): value(*divmod(i, n)) for i in order(n * n)[:clue_count]})


def word_square(n: int, word_count: int, seed: int) -> Problem:
    """Fill an n x n grid with distinct random words; the letters are colours."""
    rng = random.Random(seed)
    words: set[str] = set()
    alphabet = "eeeeaaaoooiiissstttrrnnlldupmchgb"
    while len(words) < word_count:
        words.add("".join(alphabet[int(rng.random() * len(alphabet))] for _ in range(n)))
    options = []
    for word, i in product(sorted(words), range(n)):
        options.append([f"A{i}", word] + [f"{i}.{j}:{letter}" for j, letter in enumerate(word)])
        options.append([f"D{i}", word] + [f"{j}.{i}:{letter}" for j, letter in enumerate(word)])
    grid = [f"{i}.{j}" for i, j in product(range(n), repeat=2)]
    return [f"{kind}{i}" for i in range(n) for kind in "AD"], grid + sorted(words), options


def edge_matching(n: int, colours: int, seed: int) -> Problem:
    """Reassemble an n x n square of rotatable tiles whose touching edges agree."""
    rng, board = random.Random(seed), list(product(range(n), repeat=2))

    def edges(r: int, c: int) -> list[str]:
        return [f"h{r}.{c}", f"v{r}.{c + 1}", f"h{r + 1}.{c}", f"v{r}.{c}"]

    uses = [edge for cell in board for edge in edges(*cell)]
    paint = {e: "abcdefghij"[int(rng.random() * colours)] if uses.count(e) == 2 else "z" for e in sorted(set(uses))}
    options = []
    for (tile, home), cell, turn in product(enumerate(board), board, range(4)):
        sides = [paint[edge] for edge in edges(*home)]
        pairs = list(zip(edges(*cell), sides[turn:] + sides[:turn]))
        if all((side == "z") == (paint[edge] == "z") for edge, side in pairs):
            options.append([f"t{tile}", "%d.%d" % cell] + [f"{e}:{s}" for e, s in pairs if s != "z"])
    primary = [f"t{i}" for i in range(n * n)] + ["%d.%d" % cell for cell in board]
    return primary, [edge for edge in paint if paint[edge] != "z"], options


def random_sets(item_count: int, option_count: int, size: int, seed: int) -> Problem:
    rng = random.Random(seed)
    options: set[tuple[int, ...]] = set()
    while len(options) < option_count:
        option = {int(rng.random() * item_count) for _ in range(size)}
        if len(option) == size:
            options.add(tuple(sorted(option)))
    return [f"i{i}" for i in range(item_count)], [], [[f"i{i}" for i in option] for option in sorted(options)]


def shuffled(problem: Problem, seed: int) -> Problem:
    """The same problem with its items renamed and everything listed in a random order."""
    rng = random.Random(seed)

    def mix(things: list[T]) -> list[T]:
        return sorted(things, key=lambda _: rng.random())

    def rename(items: list[str]) -> list[str]:
        return mix([name[item] for item in items])

    primary, secondary, options = problem
    name = {item: f"x{i}" for i, item in enumerate(mix(primary + secondary))}
    return rename(primary), rename(secondary), mix([rename(option) for option in options])


def priced(problem: Problem, dearest: int) -> Problem:
    """The same problem with a random cost below `dearest` on each option."""
    rng = random.Random(1)
    primary, secondary, options = problem
    return primary, secondary, [option + [f"|{int(rng.random() * dearest)}"] for option in options]


SUITE: dict[str, Callable[[], Problem]] = {
    "queens-14": lambda: queens(14),
    "pentomino-6x10": lambda: tiling((6, 10, 1), PENTOMINOES, once=True),
    "pentomino-2x5x6": lambda: tiling((2, 5, 6), PENTOMINOES, once=True),
    "y-pentomino-10x15": lambda: tiling((10, 15, 1), {"Y": PENTOMINOES["Y"]}, once=False),
    "domino-8x8": lambda: tiling((8, 8, 1), {"D": "##"}, once=False),
    "langford-12": lambda: langford(12),
    "partitions-12": lambda: set_partitions(12),
    "sudoku-9": lambda: sudoku(3, 19, seed=1),
    "sudoku-16": lambda: sudoku(4, 108, seed=1),
    "sudoku-25": lambda: sudoku(5, 310, seed=1),
    "random-sets": lambda: random_sets(60, 330, 4, seed=1),
    "word-square": lambda: word_square(4, 450, seed=1),
    "edge-matching": lambda: edge_matching(6, 5, seed=3),
    "k-queens-10-6": lambda: k_queens(10, 6),
    "dominate-8-5": lambda: dominating_queens(8, 5),
}
# Too slow to visit in every run. Written only when named.
COUNT_ONLY: dict[str, Callable[[], Problem]] = {
    "domino-16x16-shuffled": lambda: shuffled(tiling((16, 16, 1), {"D": "##"}, once=False), seed=1),
    "latin-7": lambda: latin_squares(7),
    "partitions-16": lambda: set_partitions(16),
    "pentomino-3x4x5": lambda: tiling((3, 4, 5), PENTOMINOES, once=True),
    "tatami-14": lambda: tatami(14),
    "tatami-16": lambda: tatami(16),
}
# For `--cheapest`. Written only when named.
PRICED: dict[str, Callable[[], Problem]] = {
    "priced-queens-18": lambda: priced(queens(18), 1000),
    "priced-queens-22": lambda: priced(queens(22), 1000),
    "priced-domino-12x12": lambda: priced(tiling((12, 12, 1), {"D": "##"}, once=False), 100),
    "priced-pentomino-6x10": lambda: priced(tiling((6, 10, 1), PENTOMINOES, once=True), 100),
    "priced-pentomino-2x5x6": lambda: priced(tiling((2, 5, 6), PENTOMINOES, once=True), 100),
    "priced-random-sets": lambda: priced(random_sets(60, 1200, 4, seed=1), 100),
}


def write(path: Path, primary: list[str], secondary: list[str], options: list[list[str]]) -> None:
    header = primary + ["|"] + secondary if secondary else primary
    path.write_text("".join(" ".join(line) + "\n" for line in [header] + options))


if __name__ == "__main__":
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    for instance in sys.argv[2:] or SUITE:
        write(out / f"{instance}.dlx", *(SUITE | COUNT_ONLY | PRICED)[instance]())
