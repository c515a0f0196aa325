"""The functions of xcover and exact_cover, against the naive solver and, if they are installed, those packages."""

import random

import numpy as np
import pytest
from dlx_solver import InputError, covers, covers_bool, get_all_solutions, get_exact_cover, get_solution_count
from dlx_solver.error import NoSolution
from naive import random_case


def ordered(solutions):
    return sorted(tuple(sorted(solution)) for solution in solutions)


def spelled(case):
    return [[f"{item}:{colour}" if colour else item for item, colour in option.items()] for option in case.options]


@pytest.mark.parametrize("seed", range(100))
def test_covers_agrees_with_the_naive_solver(seed):
    case = random_case(seed, bounds=False)
    case.options.insert(seed % 3, dict.fromkeys(case.secondary[:1]))
    assert ordered(covers(spelled(case), list(case.bounds), case.secondary, colored=True)) == case.solutions()
    assert ordered(covers(map(iter, spelled(case)), iter(case.bounds), colored=True)) == case.solutions()


@pytest.mark.parametrize("seed", range(100))
def test_the_functions_on_matrices_agree_with_the_naive_solver(seed):
    case = random_case(seed, secondary=False, bounds=False)
    case.options.insert(seed % 3, {})
    matrix, expected = np.array(case.matrix()) * -0.5 if seed % 2 else case.matrix(), case.solutions()
    assert (ordered(covers_bool(matrix)), get_solution_count(matrix)) == (expected, len(expected))
    if expected:
        assert tuple(get_exact_cover(matrix)) in expected and get_exact_cover(matrix).dtype == np.int32
        assert get_all_solutions(matrix) == set(expected) >= get_all_solutions(matrix, max_count=2)
        assert len(get_all_solutions(matrix, 2)) == min(2, len(expected))
    else:
        for function in get_exact_cover, get_all_solutions:
            with pytest.raises(NoSolution):
                function(matrix)


def test_items_that_are_left_out_are_inferred():
    assert list(covers(["ab", "c", "bc"])) == [[0, 1]]
    assert list(covers([["a", "x:1"], ["b", "x:1"]], secondary=["x"], colored=True)) == [[0, 1]]
    assert list(covers([["a", "x:1"], ["b", "x:1"]], primary="ab")) == []


def test_a_mistake_names_its_option():
    with pytest.raises(KeyError, match="^option 2 has the item 'z'"):
        list(covers(["a", "", "z"], primary="a", secondary=""))
    with pytest.raises(InputError, match="^option 1 has an item twice"):
        list(covers([[], ["a", "x:1", "x:2"]], ["a"], colored=True))


def larger_options(draw, items):
    """Three planted solutions, among as many options that are drawn freely."""
    orders = [draw.sample(items, len(items)) for _ in range(3)]
    planted = [
        order[start : start + size] for order, size in zip(orders, (2, 3, 3)) for start in range(0, len(items), size)
    ]
    return planted + [draw.sample(items, draw.randint(1, 4)) for _ in planted]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(200))
def test_xcover_agrees(seed):
    xcover, draw = pytest.importorskip("xcover"), random.Random(seed)
    primary, secondary = [f"p{number}" for number in range(draw.randint(6, 16))], ["x", "y", "z"]
    plain = larger_options(draw, primary)
    optional = [option + draw.sample(secondary, draw.choice([0, 0, 1])) for option in plain] + [["x"]]
    coloured = [option + [draw.choice(secondary) + draw.choice(["", ":a", ":a", ":b"])] for option in plain]
    for call in [
        (plain,),
        (optional, primary),
        (optional, None, secondary),
        (coloured, primary, None, True),
        (coloured, primary, secondary, True),
    ]:
        assert ordered(covers(*call)) == ordered(xcover.covers(*call))
    matrix = np.array([[item in option for item in primary] for option in plain])
    assert ordered(covers_bool(matrix)) == ordered(xcover.covers_bool(matrix)) != []


@pytest.mark.parametrize("seed", range(200))
def test_exact_cover_agrees(seed):
    exact_cover, draw = pytest.importorskip("exact_cover"), random.Random(seed)
    items = range(draw.randint(6, 16))
    matrix = np.array([[item in option for item in items] for option in larger_options(draw, items)])
    expected = ordered(exact_cover.get_all_solutions(matrix))
    assert get_solution_count(matrix) == exact_cover.get_solution_count(matrix)
    assert ordered(get_all_solutions(matrix)) == expected and tuple(get_exact_cover(matrix)) in expected
