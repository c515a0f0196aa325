"""A solver that tries every set of options, and random problems for it."""

import itertools
import random
from dataclasses import dataclass


@dataclass
class Case:
    bounds: dict
    secondary: list
    options: list  # Each maps its items to their colours, or to None.
    costs: list

    def is_solution(self, chosen):
        def colours(item):
            return [self.options[option][item] for option in chosen if item in self.options[option]]

        def agree(colours):
            return len(colours) < 2 or (None not in colours and len(set(colours)) == 1)

        return all(low <= len(colours(item)) <= high for item, (low, high) in self.bounds.items()) and all(
            agree(colours(item)) for item in self.secondary
        )

    def solutions(self):
        usable = [index for index, option in enumerate(self.options) if self.bounds.keys() & option.keys()]
        subsets = (chosen for size in range(len(usable) + 1) for chosen in itertools.combinations(usable, size))
        return sorted(filter(self.is_solution, subsets))

    def matrix(self):
        return [[int(item in option) for item in [*self.bounds, *self.secondary]] for option in self.options]


def random_case(seed, *, secondary=True, colours=True, bounds=True):
    """Options are small, so that most cases have solutions."""
    draw = random.Random(seed)
    primary = [f"p{number}" for number in range(draw.randint(2, 4))]
    optional = [f"s{number}" for number in range(draw.randint(0, 3) if secondary else 0)]
    options = []
    for _ in range(draw.randint(3, 9)):
        option = dict.fromkeys(draw.sample(primary, draw.randint(1, 2)))
        for item in optional:
            if draw.random() < 0.4:
                option[item] = draw.choice([None, "red", "red", "blue"]) if colours else None
        options.append(option)
    ranges = [(1, 1), (1, 1), (0, 1), (1, 2), (2, 2), (0, 3), (0, 0)] if bounds else [(1, 1)]
    return Case(
        {item: draw.choice(ranges) for item in primary}, optional, options, draw.choices(range(4), k=len(options))
    )
