"""Problems that ask for one solution, or the cheapest, as DLX text.

    python3 -m benches.race.families OUT_DIR [--seed S] [NAME ...]

A seed changes the random instances of each family, and shuffles the options of all.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from benches.instances.instances import PENTOMINOES, Cell, Problem, cells, diagonals, lines, orientations, tiling
from benches.instances.instances import write as write_problem

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def square(n: int) -> list[Cell]:
    return list(product(range(n), repeat=2))


def named(cell: Cell) -> str:
    return ".".join(map(str, cell))


def flat_turns(shape: Iterable[Cell]) -> list[list[Cell]]:
    return [
        [cell[:2] for cell in turn]
        for turn in orientations([(r, c, 0) for r, c in shape])
        if not any(cell[2] for cell in turn)
    ]


def placements(shape: Iterable[Cell], board: set[Cell]) -> Iterator[list[Cell]]:
    for turn, (top, left) in product(flat_turns(shape), sorted(board)):
        placed: list[Cell] = [(top + r - turn[0][0], left + c - turn[0][1]) for r, c in turn]
        if all(cell in board for cell in placed):
            yield placed


def polyominoes(size: int) -> list[tuple[Cell, ...]]:
    shapes: set[tuple[Cell, ...]] = {((0, 0),)}
    for _ in range(size - 1):
        grown = ({*shape, (r + dr, c + dc)} for shape in shapes for r, c in shape for dr, dc in STEPS)
        shapes = {tuple(min(flat_turns(shape))) for shape in grown if len(shape) > len(next(iter(shapes)))}
    return sorted(shapes)


def latin_square(n: int, rng: Random) -> list[list[int]]:
    """Mix the cyclic square by switching cycles between pairs of rows and, in turn, of columns."""
    rows = [[(r + c) % n for c in range(n)] for r in range(n)]
    for _ in range(40 * n):
        a, b = rng.sample(rows, 2)
        cycle = [rng.randrange(n)]
        while (column := a.index(b[cycle[-1]])) != cycle[0]:
            cycle.append(column)
        for column in cycle:
            a[column], b[column] = b[column], a[column]
        rows = [list(column) for column in zip(*rows)]
    return rows


def completion(full: list[list[int]], holes: list[Cell], houses: Callable[[int, int], Iterable[str]]) -> Problem:
    """Put back the values of `holes`, so that each of a cell's `houses` has every value once."""
    needs = {f"{house}.{full[r][c]}" for r, c in holes for house in houses(r, c)}
    options = [[named((r, c)), *(f"{house}.{v}" for house in houses(r, c))] for r, c in holes for v in range(len(full))]
    return [named(cell) for cell in holes] + sorted(needs), [], [o for o in options if needs.issuperset(o[1:])]


def quasigroup(rng: Random, n: int, holes_a_row: int) -> Problem:
    pattern = latin_square(n, rng)
    holes: list[Cell] = [(r, c) for r, c in square(n) if pattern[r][c] < holes_a_row]
    return completion(latin_square(n, rng), holes, lambda r, c: (f"r{r}", f"c{c}"))


def sudoku(rng: Random, box: int, empty: float) -> Problem:
    n = box * box
    rows, columns = (
        [g * box + i for g in rng.sample(range(box), box) for i in rng.sample(range(box), box)] for _ in "rc"
    )
    full = [[(box * (r % box) + r // box + c) % n for c in columns] for r in rows]
    holes = rng.sample(square(n), round(empty * n * n))
    return completion(full, holes, lambda r, c: (f"r{r}", f"c{c}", f"b{r // box * box + c // box}"))


def blocked_queens(rng: Random, n: int, free_a_row: int) -> Problem:
    free = [(r, c) for r in range(n) for c in rng.sample(range(n), free_a_row)]
    return lines(n), diagonals(n), [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n - 1}"] for r, c in free]


def corners(covered: Iterable[Cell]) -> list[str]:
    return sorted({f"p{r + dr}.{c + dc}" for r, c in covered for dr in (0, 1) for dc in (0, 1)})


def star_battle(rng: Random, n: int, stars: int) -> Problem:
    """Mix a regular placement by swaps, group its stars, and give each cell the region of the nearest."""
    placed: list[Cell] = [(r, (2 * stars * r + 2 * j) % n) for r in range(n) for j in range(stars)]
    for _ in range(60_000):
        rng.shuffle(placed)
        (a, b), (c, d), *rest = placed
        if abs(a - c) > 1 and all(abs(r - x) > 1 or abs(k - y) > 1 for r, k in ((a, d), (c, b)) for x, y in rest):
            placed[:2] = (a, d), (c, b)

    def far(cell: Cell) -> Callable[[Cell], int]:
        return lambda star: (star[0] - cell[0]) ** 2 + (star[1] - cell[1]) ** 2

    left = set(placed)
    group: dict[Cell, int] = {}
    for i in range(n):
        group |= dict.fromkeys(sorted(sorted(left), key=far(min(left)))[:stars], i)
        left -= set(group)
    options = [[f"r{r}", f"c{c}", f"g{group[min(placed, key=far((r, c)))]}", *corners([(r, c)])] for r, c in square(n)]
    return [f"{stars}|{kind}{i}" for kind in "rcg" for i in range(n)], corners(square(n)), options


def battleships(rng: Random, n: int, longest: int) -> Problem:
    board = set(square(n))
    berths = {size: list(placements([(0, c) for c in range(size)], board)) for size in range(longest, 0, -1)}
    ships: set[Cell] = set()
    for size, places in berths.items():
        for _ in range(longest + 1 - size):
            taken = set(corners(ships))
            ships.update(rng.choice([p for p in places if taken.isdisjoint(corners(p))]))
    water = [
        f"{sum(cell[axis] == i for cell in board - ships)}|{kind}{i}"
        for axis, kind in enumerate("rc")
        for i in range(n)
    ]
    options = [[named((r, c)), f"r{r}", f"c{c}"] for r, c in square(n)]
    options += [[f"s{size}", *map(named, p), *corners(p)] for size, places in berths.items() for p in places]
    return [*map(named, square(n)), *water, *(f"{longest + 1 - s}|s{s}" for s in berths)], corners(board), options


def nonogram(rng: Random, n: int, density: float) -> Problem:
    """An option places one run and the gap after it; a coloured item hands the next run its start."""
    ink = {cell: rng.random() < density for cell in square(n)}
    primary, secondary, options = [], list(map(named, square(n))), []
    for name, line in [(f"{k}{i}", [(i, j) if k == "r" else (j, i) for j in range(n)]) for k in "rc" for i in range(n)]:
        runs = [0, *map(len, "".join(" #"[ink[cell]] for cell in line).split())]
        first = [0] + [sum(runs[1:j]) + j - 1 for j in range(1, len(runs))]
        slack = n - first[-1] - runs[-1]
        for j, run in enumerate(runs):
            primary.append(f"{name}-{j}")
            secondary.append(f"{name}@{j}")
            for shift in range(slack + 1 if j else 1):
                start = first[j] + shift
                for end in [n] if j + 1 == len(runs) else range(first[j + 1] + shift, first[j + 1] + slack + 1):
                    paint = [f"{named(line[i])}:{int(i < start + run)}" for i in range(start, end)]
                    following = [f"{name}@{j + 1}:{end}"] * (j + 1 < len(runs))
                    options.append([f"{name}-{j}", f"{name}@{j}:{start}", *following, *paint])
    return primary, secondary, options


def hexominoes(rng: Random) -> Problem:
    board: set[Cell] = {(r, c) for r, c in square(15) if not (6 <= r < 9 and 5 <= c < 10)}
    options = [[f"h{i}", *map(named, p)] for i, shape in enumerate(polyominoes(6)) for p in placements(shape, board)]
    return [f"h{i}" for i in range(35)] + sorted(map(named, board)), [], options


def holey_tiling(rng: Random, n: int, picture: str) -> Problem:
    """Drop copies at random until none fits; the cells that they cover are the board."""
    shape = [cell[:2] for cell in cells(picture)]
    places = list(placements(shape, set(square(n))))
    board: set[Cell] = set()
    rng.shuffle(places)
    for place in places:
        if board.isdisjoint(place):
            board.update(place)
    return sorted(map(named, board)), [], [list(map(named, p)) for p in placements(shape, board)]


def narrow_bridge(rng: Random, n: int) -> Problem:
    """Dominoes in two rooms that each lack two cells of one colour, and share a single edge: no tiling."""
    board: set[Cell] = {(r, c) for r in range(n) for c in range(2 * n + 2) if c not in (n, n + 1)} | {
        (0, n),
        (0, n + 1),
    }
    for room, colour in (range(2, n), 0), (range(n + 4, 2 * n), 1):
        board -= set(rng.sample([(r, c) for r in range(2, n) for c in room if (r + c) % 2 == colour], 2))
    return sorted(map(named, board)), [], [list(map(named, p)) for p in placements([(0, 0), (0, 1)], board)]


def langford(rng: Random, n: int) -> Problem:
    options = [[f"d{d}", f"s{i}", f"s{i + d + 1}"] for d in range(1, n + 1) for i in range(2 * n - d - 1)]
    return [f"d{d}" for d in range(1, n + 1)] + [f"s{i}" for i in range(2 * n)], [], options


def steiner_triples(rng: Random, n: int) -> Problem:
    def pairs(points: Iterable[int]) -> list[str]:
        return [named(pair) for pair in combinations(points, 2)]

    return pairs(range(n)), [], [pairs(triple) for triple in combinations(range(n), 3)]


def colouring(rng: Random, vertices: int, edges: int, colours: int) -> Problem:
    links = rng.sample(list(combinations(range(vertices), 2)), edges)
    options = [
        [f"v{v}", *(f"e{i}.{k}" for i, link in enumerate(links) if v in link)]
        for v in range(vertices)
        for k in range(colours)
    ]
    return [f"v{v}" for v in range(vertices)], [f"e{i}.{k}" for i in range(edges) for k in range(colours)], options


def edge_matching(rng: Random, n: int, colours: int) -> Problem:
    def sides(r: int, c: int) -> list[str]:
        return [f"h{r}.{c}", f"v{r}.{c + 1}", f"h{r + 1}.{c}", f"v{r}.{c}"]

    uses = [side for cell in square(n) for side in sides(*cell)]
    paint = {side: rng.randint(1, colours) * (uses.count(side) - 1) for side in uses}
    options = []
    for tile, cell in product(square(n), repeat=2):
        marks = [paint[side] for side in sides(*tile)]
        for turn in sorted({tuple(marks[i:] + marks[:i]) for i in range(4)}):
            if all(bool(mark) == bool(paint[side]) for side, mark in zip(sides(*cell), turn)):
                options.append(["t" + named(tile), named(cell), *(f"{s}:{m}" for s, m in zip(sides(*cell), turn))])
    return [prefix + named(cell) for prefix in ("t", "") for cell in square(n)], list(paint), options


def peaceable_queens(rng: Random, n: int, army: int) -> Problem:
    options = [
        [side, named((r, c)), *(f"{line}:{side}" for line in (f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n - 1}"))]
        for r, c in square(n)
        for side in "WB"
    ]
    return [f"{army}|W", f"{army}|B"], [*map(named, square(n)), *lines(n), *diagonals(n)], options


def knight_cover(rng: Random, n: int, knights: int | None = None) -> Problem:
    """Knights that attack or occupy every cell: so many of them, or each at a cost of 1."""

    def near(r: int, c: int) -> list[str]:
        return [named((a, b)) for a, b in square(n) if abs((a - r) * (b - c)) == 2 or (a, b) == (r, c)]

    options = [near(*cell) + ["K" if knights else "|1"] for cell in square(n)]
    return [f"1:9|{named(cell)}" for cell in square(n)] + [f"{knights}|K"] * bool(knights), [], options


def assignment(rng: Random, n: int) -> Problem:
    return lines(n), [], [[f"r{r}", f"c{c}", f"|{(r + 1) * (c + 1) // 7 + rng.randrange(n)}"] for r, c in square(n)]


def priced_queens(rng: Random, n: int) -> Problem:
    return (
        lines(n),
        diagonals(n),
        [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n - 1}", f"|{rng.randrange(1000)}"] for r, c in square(n)],
    )


def crews(rng: Random, legs: int, duties: int) -> Problem:
    """Set partitioning: a duty is a few legs that lie near each other in time."""
    options = [[f"l{leg}", "|3000"] for leg in range(legs)]
    for _ in range(duties):
        start = rng.randrange(legs - 24)
        flown = rng.sample(range(start, start + 25), rng.randint(3, 7))
        options.append([*(f"l{leg}" for leg in flown), f"|{500 + 100 * len(flown) + rng.randrange(600)}"])
    return [f"l{leg}" for leg in range(legs)], [], options


def fewest_gaps(rng: Random, n: int, picture: str) -> Problem:
    board = set(square(n))
    options = [list(map(named, p)) for p in placements([cell[:2] for cell in cells(picture)], board)]
    return list(map(named, square(n))), [], options + [[named(cell), "|1"] for cell in square(n)]


class Family(NamedTuple):
    # The fastest general solver that was tried on it.
    rival: str
    generate: Callable[[Random], Problem]


FIND = {
    "battleships-15": Family("cadical", partial(battleships, n=15, longest=6)),
    "battleships-20": Family("highs", partial(battleships, n=20, longest=7)),
    "blocked-queens-52": Family("cadical", partial(blocked_queens, n=52, free_a_row=7)),
    "colouring-400": Family("cadical", partial(colouring, vertices=400, edges=930, colours=3)),
    "edge-matching-7": Family("cadical", partial(edge_matching, n=7, colours=7)),
    "hexominoes-15": Family("cadical", hexominoes),
    "knight-cover-12-23": Family("highs", partial(knight_cover, n=12, knights=23)),
    "langford-99": Family("cpsat", partial(langford, n=99)),
    "narrow-bridge-30": Family("highs", partial(narrow_bridge, n=30)),
    "nonogram-30": Family("cadical", partial(nonogram, n=30, density=0.47)),
    "peaceable-9-13": Family("cadical", partial(peaceable_queens, n=9, army=13)),
    "quasigroup-36": Family("cadical", partial(quasigroup, n=36, holes_a_row=14)),
    "star-battle-21": Family("cpsat", partial(star_battle, n=21, stars=5)),
    "steiner-33": Family("cadical", partial(steiner_triples, n=33)),
    "sudoku-49": Family("cadical", partial(sudoku, box=7, empty=0.42)),
    "trominoes-80": Family("cadical", partial(holey_tiling, n=80, picture="##/#.")),
    "y-cube-5": Family("cadical", lambda rng: tiling((5, 5, 5), {"Y": PENTOMINOES["Y"]}, False)),
}
CHEAPEST = {
    "assignment-200": Family("highs", partial(assignment, n=200)),
    "crews-80": Family("highs", partial(crews, legs=80, duties=1500)),
    "fewest-gaps-11": Family("cpsat", partial(fewest_gaps, n=11, picture="###/.#.")),
    "fewest-knights-12": Family("highs", partial(knight_cover, n=12)),
    "priced-queens-30": Family("highs", partial(priced_queens, n=30)),
}
FAMILIES = FIND | CHEAPEST


def write(folder: Path, name: str, seed: int) -> Path:
    rng = Random(f"{name} {seed}")
    primary, secondary, options = FAMILIES[name].generate(rng)
    rng.shuffle(options)
    path = folder / f"{name}.dlx"
    write_problem(path, primary, secondary, options)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_intermixed_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for name in args.names or FAMILIES:
        write(args.out, name, args.seed)


if __name__ == "__main__":
    main()
