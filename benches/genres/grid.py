"""Cells, and the random partitions and fillings that several genres start from."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from random import Random

Cell = tuple[int, int]


def beside(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def block(top: int, left: int, height: int, width: int) -> list[Cell]:
    return list(product(range(top, top + height), range(left, left + width)))


def component(start: Cell, cells: Collection[Cell]) -> set[Cell]:
    found, pending = {start}, [start]
    while pending:
        new = [cell for cell in beside(pending.pop()) if cell in cells and cell not in found]
        found.update(new)
        pending += new
    return found


def is_connected(cells: set[Cell]) -> bool:
    return component(min(cells), cells) == cells


def label(index: int) -> str:
    return chr(ord("A") + index % 26) + str(index // 26 or "")


@dataclass
class Grid:
    height: int
    width: int
    random: Random

    def __post_init__(self) -> None:
        self.cells = block(0, 0, self.height, self.width)
        self.rows = [block(row, 0, 1, self.width) for row in range(self.height)]
        self.columns = [block(0, column, self.height, 1) for column in range(self.width)]
        self.size = f'"{self.height}x{self.width}"'

    def shuffled(self, cells: Iterable[Cell]) -> list[Cell]:
        ordered = sorted(cells)
        return self.random.sample(ordered, len(ordered))

    def some(self, cells: Collection[Cell], share: float) -> list[Cell]:
        return self.shuffled(cells)[: round(share * len(cells))]

    def symmetric(self, share: float) -> set[Cell]:
        half = self.some(self.cells[: len(self.cells) // 2], share)
        return {*half, *((self.height - 1 - row, self.width - 1 - column) for row, column in half)}

    def picture(self, labels: Mapping[Cell, object]) -> str:
        width = max((len(str(text)) for text in labels.values()), default=1)
        lines = (" ".join(str(labels.get(cell, ".")).rjust(width) for cell in row) for row in self.rows)
        return '"""\n' + "\n".join(lines) + '\n"""'

    def grow(self, start: Cell, size: int, free: Collection[Cell]) -> list[Cell]:
        """A polyomino of free cells, which is smaller than `size` if it runs out of room."""
        shape = [start]
        while len(shape) < size:
            border = [cell for inner in shape for cell in beside(inner) if cell in free and cell not in shape]
            if not border:
                break
            shape.append(self.random.choice(border))
        return shape

    def regions(self, seeds: list[list[Cell]]) -> str:
        """A picture of regions that spread from the seeds until they fill the grid."""
        owners = {cell: label(index) for index, seed in enumerate(sorted(seeds)) for cell in seed}
        while free := set(self.cells) - set(owners):
            for cell in self.shuffled(free):
                if near := [owners[other] for other in beside(cell) if other in owners]:
                    owners[cell] = self.random.choice(near)
        return self.picture(owners)

    def digits(
        self, groups: list[list[Cell]], top: int, pick: Callable[[Cell, list[int]], int] | None = None
    ) -> dict[Cell, int]:
        """Numbers from 1 to `top` that differ within each group. A dead end starts the filling again."""
        while True:
            left = {cell: set(range(1, top + 1)) for group in groups for cell in group}
            filled = {}
            while left and left[cell := min(left, key=lambda cell: len(left[cell]))]:
                choices = sorted(left.pop(cell))
                filled[cell] = pick(cell, choices) if pick else self.random.choice(choices)
                for peer in (peer for group in groups if cell in group for peer in group if peer in left):
                    left[peer].discard(filled[cell])
            if not left:
                return filled
