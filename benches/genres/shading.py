"""Genres in which cells are shaded or objects are placed. Each function plants a solution and returns a puzzle file."""

from collections.abc import Collection
from itertools import groupby, product

from benches.genres.grid import Cell, Grid, beside, block, component, is_connected

APART = 'moves = "leap:0,1"'
EMPTY_CELLS_CONNECT = '[[rule]]\nof = "."\nconnected = true'


def around(cell: Cell) -> list[Cell]:
    return block(cell[0] - 1, cell[1] - 1, 3, 3)


def windows(cell: Cell) -> list[set[Cell]]:
    return [set(block(top, left, 2, 2)) for top, left in block(cell[0] - 1, cell[1] - 1, 2, 2)]


def touches(shape: list[Cell], cells: Collection[Cell]) -> bool:
    return any(other in cells for cell in shape for other in beside(cell))


def form(shape: list[Cell]) -> tuple[int, ...]:
    """The squared distances between the cells, which tell all tetrominoes and pentominoes apart."""
    return tuple(sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in product(shape, shape)))


def akari(grid: Grid) -> str:
    walls = grid.symmetric(0.22)
    free = set(grid.cells) - walls
    lamps, lit = set(), set()
    for cell in sorted(grid.shuffled(free), key=lambda cell: not touches([cell], walls)):
        if cell not in lit:
            lamps.add(cell)
            lit |= component(cell, free.intersection(grid.rows[cell[0]] + grid.columns[cell[1]]))
    numbers = {wall: len(lamps.intersection(beside(wall))) for wall in grid.some(walls, 0.6)}
    return f"""board = {grid.picture(dict.fromkeys(walls, "X"))}
walls = true\ndominate = true
[[piece]]\nname = "○"\nmoves = "rook"\ncount = "any"
[[rule]]\naround = {grid.picture(numbers)}\n{APART}"""


def tents(grid: Grid) -> str:
    free, pitched, trees = set(grid.cells), set[Cell](), set[Cell]()
    for cell in grid.shuffled(free):
        spots = free.intersection(beside(cell))
        if cell in free and spots and pitched.isdisjoint(around(cell)) and 5 * len(trees) < len(grid.cells):
            pitched.add(cell)
            trees.add(grid.shuffled(spots)[0])
            free -= pitched | trees
    counts = [len(pitched.intersection(line)) for line in grid.rows + grid.columns]
    return f"""board = {grid.size}
marks = {grid.picture(dict.fromkeys(trees, "♣"))}\ngivens = {grid.picture(dict.fromkeys(trees, "+"))}
[[piece]]\nshape = "oo"\nmarks = "▲♣"\ncount = {len(trees)}
[[rule]]\nover = ["rows", "columns"]\nof = "▲"\ncount = {counts}
[[rule]]\nover = "2x2"\nof = "▲"\ncount = "0..1\""""


def minesweeper(grid: Grid) -> str:
    mines = set(grid.some(grid.cells, 0.25))
    numbers = {cell: len(mines.intersection(around(cell))) for cell in grid.some(set(grid.cells) - mines, 0.6)}
    return f"""board = {grid.picture(dict.fromkeys(numbers, "X"))}
[[piece]]\nname = "●"\ncount = {len(mines)}
[[rule]]\naround = {grid.picture(numbers)}\nmoves = "king\""""


def nonogram(grid: Grid) -> str:
    """The picture is made of ellipses, each of which inverts those under it."""
    ink = set[Cell]()
    for y, x in grid.some(grid.cells, 0.025):
        tall, wide = grid.random.uniform(1, 8), grid.random.uniform(1, 8)
        ink ^= {(r, c) for r, c in grid.cells if ((r - y) / tall) ** 2 + ((c - x) / wide) ** 2 < 1}
    lines = grid.rows + grid.columns
    runs = [[len(list(run)) for inked, run in groupby(cell in ink for cell in line) if inked] for line in lines]
    return f"""board = {grid.size}\n[[piece]]\ncount = "any"\n[[rule]]\nover = ["rows", "columns"]\nruns = {runs}"""


def lits(grid: Grid) -> str:
    free, shaded, shapes = set(grid.cells), dict[Cell, tuple[int, ...]](), list[list[Cell]]()
    for _ in range(60):
        for cell in grid.shuffled(free):
            if cell not in free or (shaded and not touches([cell], shaded)):
                continue
            shape = grid.grow(cell, 4, free)
            has_twin = any(shaded.get(other) == form(shape) for inner in shape for other in beside(inner))
            has_square = any(all(c in shaded or c in shape for c in w) for inner in shape for w in windows(inner))
            if len(shape) == 4 and not has_twin and not has_square:
                shapes.append(shape)
                shaded |= dict.fromkeys(shape, form(shape))
                free -= set(shape)
    return f"""board = {grid.size}\nregions = {grid.regions(shapes)}\nper_region = 4
[[piece]]\nshape = ["L4", "I4", "T4", "S4"]\ncount = "any"\nwithin = "region"\n{APART}\nmay_attack = "others"
[[rule]]\nover = "2x2"\ncount = "0..3"
[[rule]]\nconnected = true"""


def norinori(grid: Grid) -> str:
    free, dominoes = set(grid.cells), []
    for cell in grid.shuffled(free):
        if cell in free and len(domino := grid.grow(cell, 2, free)) == 2:
            dominoes.append(domino)
            free -= {other for half in domino for other in beside(half)}
    return f"""board = {grid.size}\nregions = {grid.regions(dominoes)}\nper_region = 2
[[piece]]\nshape = "domino:any"\n{APART}"""


def hitori(grid: Grid) -> str:
    white, shaded = set(grid.cells), set[Cell]()
    for cell in grid.shuffled(white):
        if not touches([cell], shaded) and is_connected(white - {cell}):
            white.remove(cell)
            shaded.add(cell)
    numbers = grid.digits([[cell for cell in line if cell in white] for line in grid.rows + grid.columns], grid.width)
    for row, column in sorted(shaded):
        numbers[row, column] = numbers[grid.shuffled(white.intersection(grid.rows[row] + grid.columns[column]))[0]]
    return f"""board = {grid.size}\nmarks = {grid.picture(numbers)}
[[piece]]\nmarks = {[str(number) for number in sorted(set(numbers.values()))]}\ncount = "any"
[[rule]]\nover = ["rows", "columns"]\ndistinct = true
[[rule]]\nover = ["1x2", "2x1"]\nof = "."\ncount = "0..1"
[[rule]]\nconnected = true"""


def nurikabe(grid: Grid) -> str:
    """Land rises in the sea's 2×2 pools until none is left. Where a pool cannot go, the islands around it sink."""
    sea, land = set(grid.cells), set[Cell]()
    squares = [set(block(*corner, 2, 2)) for corner in grid.cells]
    while pools := [square for square in squares if square <= sea]:
        # Pools are taken nearly in reading order, and cells beside land go first, so that islands grow.
        pool = sorted(grid.shuffled(grid.random.choice(pools[:5])), key=lambda cell: not touches([cell], land))
        fits = [cell for cell in pool if len(component(cell, land)) <= 9 and is_connected(sea - {cell})]
        # Without this draw, most islands would grow to the largest size.
        wanted = grid.random.randint(1, 9)
        if fits:
            land.add(min(fits, key=lambda cell: max(wanted, len(component(cell, land)))))
        else:
            for shore in land.intersection(around(pool[0])):
                land -= component(shore, land)
        sea = set(grid.cells) - land
    islands = {min(island := component(cell, land)): island for cell in sorted(land)}
    sizes = {grid.shuffled(island)[0]: len(island) for island in islands.values()}
    return f"""board = {grid.size}
[[piece]]\nshape = "polyominoes"\nsizes = {grid.picture(sizes)}\n{APART}
[[rule]]\nover = "2x2"\nof = "."\ncount = "0..3"\n{EMPTY_CELLS_CONNECT}"""


def statue_park(grid: Grid) -> str:
    """The twelve pentominoes go in one by one. Where one finds no room, another is taken out again."""
    samples = [sorted(grid.grow((4, 4), 5, block(0, 0, 9, 9))) for _ in range(5000)]
    turned = {tuple((r - shape[0][0], c - shape[0][1]) for r, c in shape): form(shape) for shape in samples}
    statues, lawn = dict[tuple[int, ...], list[Cell]](), set(grid.cells)
    while missing := sorted(set(turned.values()) - set(statues)):
        kind, taken = grid.random.choice(missing), set(grid.cells) - lawn
        ways = [way for way in turned if turned[way] == kind]
        places = [[(top + r, left + c) for r, c in way] for top, left in grid.shuffled(lawn) for way in ways]
        fits = (s for s in places if lawn.issuperset(s) and not touches(s, taken) and is_connected(lawn - set(s)))
        if shape := next(fits, None):
            statues[kind] = shape
            lawn -= set(shape)
        else:
            lawn.update(statues.pop(grid.random.choice(sorted(statues))))
    givens = {cell: "-" if cell in lawn else "+" for cell in grid.symmetric(0.3)}
    return f"""board = {grid.size}\ngivens = {grid.picture(givens)}
[[piece]]\nshape = "pentominoes"\n{APART}\n{EMPTY_CELLS_CONNECT}"""
