"""Genres of digits and of dissections. Each function plants a solution and returns a puzzle file."""

from itertools import groupby
from math import isqrt, prod

from benches.genres.grid import Cell, Grid, beside, block, label


def segments(grid: Grid, free: set[Cell]) -> list[list[Cell]]:
    lines = (grid.rows, grid.columns)
    runs = ([list(run) for line in side for ok, run in groupby(line, free.__contains__) if ok] for side in lines)
    return [run for side in runs for run in sorted(side)]


def kakuro(grid: Grid) -> str:
    """Patches of low and of high digits give sums with few combinations, as authors like them."""
    free = set(grid.cells) - grid.symmetric(0.2)
    while bad := [run for run in segments(grid, free) if not 2 <= len(run) <= 7]:
        run = grid.random.choice(bad)
        row, column = run[len(run) // 2]
        free -= {(row, column), (grid.height - 1 - row, grid.width - 1 - column)}
    runs = segments(grid, free)
    leaning = {patch: grid.random.choice((1, 9)) for patch in grid.cells}

    def pick(cell: Cell, digits: list[int]) -> int:
        target = leaning[cell[0] // 3, cell[1] // 3]
        return min(digits, key=lambda digit: abs(digit - target) + 2 * grid.random.random())

    digits = grid.digits(runs, 9, pick)
    return f"""board = {grid.picture(dict.fromkeys(set(grid.cells) - free, "X"))}\nfill = true
[[piece]]\nname = "1..9"\ncount = "any"
[[rule]]\nover = ["row-segments", "column-segments"]\ndistinct = true
sum = {[sum(digits[cell] for cell in run) for run in runs]}"""


def latin(grid: Grid, boxes: str = "") -> str:
    return f"""board = {grid.size}\nfill = true
[[piece]]\nname = "1..{grid.width}"\ncount = "any"
[[rule]]\nover = ["rows", "columns", {boxes}]\ndistinct = true"""


def cages(grid: Grid, digits: dict[Cell, int], distinct: bool) -> tuple[str, dict[str, list[int]]]:
    """A picture of cages of up to four cells, and the digits in each."""
    free, found = set(grid.cells), list[list[Cell]]()
    while free:
        start = min(grid.shuffled(free), key=lambda cell: len(free.intersection(beside(cell))))
        cage = grid.grow(start, grid.random.choice((2, 2, 2, 3, 3, 4)), free)
        if not distinct or len({digits[cell] for cell in cage}) == len(cage):
            found.append(sorted(cage))
            free -= set(cage)
    return grid.regions(found), {label(i): [digits[cell] for cell in cage] for i, cage in enumerate(sorted(found))}


def table(clues: dict[str, int]) -> str:
    return "{ " + ", ".join(f"{name} = {clue}" for name, clue in clues.items()) + " }"


def killer_sudoku(grid: Grid) -> str:
    tall = isqrt(grid.width)
    wide = grid.width // tall
    boxes = [block(row, column, tall, wide) for row, column in grid.cells if row % tall == column % wide == 0]
    picture, caged = cages(grid, grid.digits(grid.rows + grid.columns + boxes, grid.width), distinct=True)
    return f"""regions = {grid.regions(boxes)}\n{latin(grid, '"regions"')}
[[rule]]\nover = {picture}\ndistinct = true\nsum = {table({name: sum(cage) for name, cage in caged.items()})}"""


def kenken(grid: Grid) -> str:
    picture, caged = cages(grid, grid.digits(grid.rows + grid.columns, grid.width), distinct=False)
    clues = dict[str, dict[str, int]]()
    for name, cage in caged.items():
        choices = [("sum", sum(cage)), ("product", prod(cage))]
        if len(cage) == 2:
            low, high = sorted(cage)
            choices += [("difference", high - low)] * 2 + [("quotient", high // low)] * 4 * (high % low == 0)
        key, clue = grid.random.choice(choices)
        clues.setdefault(key, {})[name] = clue
    conditions = "\n".join(f"{key} = {table(clues[key])}" for key in sorted(clues))
    return f"{latin(grid)}\n[[rule]]\nover = {picture}\n{conditions}"


def futoshiki(grid: Grid) -> str:
    digits = grid.digits(grid.rows + grid.columns, grid.width)
    pairs = [(low, high) for low in grid.cells for high in beside(low) if digits[low] < digits.get(high, 0)]
    signs = [[f"{r + 1},{c + 1}" for r, c in pair] for pair in sorted(grid.random.sample(pairs, len(pairs) * 3 // 10))]
    return f"""givens = {grid.picture({cell: digits[cell] for cell in grid.some(grid.cells, 0.12)})}\n{latin(grid)}
[[rule]]\nover = {signs}\nincreasing = true"""


def shikaku(grid: Grid) -> str:
    free, sizes = set(grid.cells), {}
    reach = block(1, 1, min(8, grid.height - 2), min(8, grid.width - 2))
    for cell in grid.cells:
        if cell in free:
            shapes = [block(*cell, tall, wide) for tall, wide in reach if tall * wide <= min(24, grid.width + 2)]
            fits = [shape for shape in shapes if free.issuperset(shape)]
            shape = grid.random.choice(fits[1:] or fits)
            sizes[grid.random.choice(shape)] = len(shape)
            free -= set(shape)
    return f"""board = {grid.size}\nfill = true\n[[piece]]\nshape = "rectangles"\nsizes = {grid.picture(sizes)}"""


def dominosa(grid: Grid) -> str:
    """The tiling is shuffled by turning pairs of dominoes that form a square. The width must be even."""
    partner = {(row, column): (row, column ^ 1) for row, column in grid.cells}
    for corner in grid.random.choices(grid.cells, k=100 * len(grid.cells)):
        a, b, c, d = block(*corner, 2, 2)
        if (partner.get(a), partner.get(c)) == (b, d):
            partner |= {a: c, c: a, b: d, d: b}
        elif (partner.get(a), partner.get(b)) == (c, d):
            partner |= {a: b, b: a, c: d, d: c}
    bones = [(low, high) for low in range(grid.height) for high in range(low, grid.height)]
    numbers = dict[Cell, int]()
    for bone, cell in zip(bones, grid.shuffled(cell for cell in grid.cells if cell < partner[cell]), strict=True):
        numbers.update(zip(grid.shuffled((cell, partner[cell])), bone, strict=True))
    return f"""board = {grid.size}\nfill = true\nmarks = {grid.picture(numbers)}
[[piece]]\nshape = "oo"\nmarks = {[f"{low} {high}" for low, high in bones]}"""
