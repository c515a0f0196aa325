"""Bare exact covers: from Python's values, DLX text and matrices."""

import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from dlx_solver import InputError, InputWarning, Problem
from naive import random_case


def problem_of(case):
    problem = Problem(case.bounds, case.secondary, bounds=case.bounds)
    for option, cost in zip(case.options, case.costs):
        problem.add(option, colours={item: colour for item, colour in option.items() if colour}, cost=cost)
    return problem


def listed(solutions):
    return sorted(solution.options for solution in solutions)


def test_the_random_cases_have_no_solution_one_and_several():
    kinds = Counter(min(len(random_case(seed).solutions()), 2) for seed in range(150))
    assert min(kinds[0], kinds[1], kinds[2]) >= 15


@pytest.mark.parametrize("seed", range(150))
@pytest.mark.filterwarnings("ignore:.*no primary item")
def test_every_question_agrees_with_the_naive_solver(seed):
    case = random_case(seed)
    problem, expected, indices = problem_of(case), case.solutions(), range(len(case.options))
    uses = [sum(option in solution for solution in expected) for option in indices]
    assert listed(problem.solutions()) == listed(problem.random(1000, seed=seed)) == expected
    assert problem.count() == Problem.from_text(problem.export()).count() == len(expected)
    assert problem.uniqueness() == ["none", "unique", "multiple"][min(len(expected), 2)]
    assert (problem.frequencies().total, problem.frequencies().counts) == (len(expected), uses)
    if not expected:
        assert problem.first() is problem.cheapest() is problem.forced() is None
        assert (problem.sample(3), problem.count_cheapest()) == ([], 0)
        assert problem.why() and set(problem.why()) <= {*case.bounds, *case.secondary}
        return
    costs = {solution: sum(case.costs[option] for option in solution) for solution in expected}
    cheapest = [solution for solution in expected if costs[solution] == min(costs.values())]
    assert {problem.first().options, *listed(problem.sample(5, seed=seed))} <= set(expected)
    assert problem.cheapest().options in cheapest
    assert (listed(problem.all_cheapest()), problem.count_cheapest()) == (cheapest, len(cheapest))
    assert [solution.cost for solution in problem.cheapest_few(3)] == sorted(costs.values())[:3]
    assert problem.forced().always == tuple(option for option in indices if uses[option] == len(expected))
    assert problem.forced().never == tuple(option for option in indices if uses[option] == 0)
    assert problem.why() is None


def test_any_hashable_values_are_items_and_colours():
    items = [1, "1", (1,), None, "", " ", "|", "a:b", "ab", "#", "#3", "\n", "\0", "\ud800", "\ufeff", 10**5000]
    items += ["x" * 99, "x" * 98, frozenset(), float("nan"), object()]
    assert Problem(options=[[item] for item in items] * 2).count() == 2 ** len(items)
    coloured = Problem("ab", "x")
    for item in "ab":
        for colour in items:
            coloured.add([item], colours={"x": colour})
    assert coloured.count() == len(items)
    assert [Problem([item]).why() for item in items] == [[item] for item in items]


def test_equal_values_are_one_item():
    assert Problem([1], options=[[1], [1.0], [True]]).count() == 3
    with pytest.raises(InputError, match="declared twice"):
        Problem([1], [True])


def test_payloads_come_back_themselves():
    problem, payload = Problem("abc"), []
    assert [problem.add("a", payload), problem.add("b", None), problem.add("c")] == [0, 1, 2]
    assert problem.first().payloads == [[], None, ("c",)] and problem.first().payloads[0] is payload
    assert (str(problem.first()), problem.first()._repr_svg_()) == ("a\nb\nc", None)


def test_iterators_are_read_once():
    options = (iter(option) for option in ["ax", "bx", "b"])
    assert listed(Problem(iter("ab"), iter("x"), options=options).solutions()) == [(0, 2)]


def test_a_problem_can_grow_between_questions():
    problem = Problem(options=["a"])
    before = problem.first()
    problem.add("a")
    assert (problem.count(), before.payloads) == (2, [("a",)])


def test_the_empty_problem_has_one_solution():
    assert listed(Problem().solutions()) == listed(Problem([], "x").solutions()) == [()]
    assert [Problem.from_matrix(np.zeros(shape)).count() for shape in [(0, 0), (2, 0), (0, 2)]] == [1, 1, 0]


def test_a_count_may_have_more_digits_than_python_parses():
    problem = Problem(options=[[item] for item in range(4400) for _ in range(10)])
    assert problem.count() == 10**4400


@pytest.mark.parametrize(
    ("items", "keywords", "message"),
    [
        ("az", {}, "'z', which is not declared"),
        ("aa", {}, "twice"),
        ("x", {}, "no primary item"),
        ("", {}, "no primary item"),
        ("a", {"colours": {"a": 1}}, "colour to the primary item"),
    ],
)
def test_a_bad_option_is_named_and_changes_nothing(items, keywords, message):
    problem = Problem("a", "x", options=["a"])
    with pytest.raises(InputError, match=message) as caught:
        problem.add(items, **keywords)
    assert (caught.value.option, problem.count()) == (1, 1)


@pytest.mark.parametrize("number", [-1, 1.5, 2**64, "1", None])
def test_a_cost_or_a_bound_must_be_a_whole_number(number):
    with pytest.raises(InputError, match="whole number"):
        Problem("a").add("a", cost=number)
    with pytest.raises(InputError, match="whole number"):
        Problem("a", bounds={"a": (0, number)})


@pytest.mark.parametrize("bounds", [{"x": 1}, {"a": (2, 1)}, {"a": (1, 2, 3)}, {"a": range(3)}])
def test_bad_bounds_are_refused(bounds):
    with pytest.raises(InputError, match="bound"):
        Problem("a", "x", bounds=bounds)


def test_costs_add_up_past_64_bits():
    problem = Problem("ab")
    for item in "ab":
        problem.add(item, cost=2**64 - 1)
    assert problem.cheapest().cost == 2**65 - 2


def test_a_skipped_option_keeps_its_index():
    with pytest.warns(InputWarning, match="line 2") as caught:
        problem = Problem.from_text("a | x\nx\na\n")
    assert (problem.first().payloads, caught[0].filename) == ([1], __file__)


@pytest.mark.parametrize("seed", range(30))
def test_a_matrix_may_be_lists_or_any_array(seed):
    case = random_case(seed, colours=False, bounds=False)
    rows = case.matrix()
    arrays = [np.array(rows, dtype=kind) for kind in (bool, np.int8, float, object)] + [np.asfortranarray(rows)]
    for matrix in [rows, map(iter, rows), np.repeat(rows, 2, axis=1)[:, ::2], *arrays]:
        assert listed(Problem.from_matrix(matrix, len(case.secondary)).solutions()) == case.solutions()


@pytest.mark.parametrize(
    ("matrix", "place"),
    [
        ([[1, 0], [0, 2]], (2, 2)),
        (np.array([[1, np.nan]]), (1, 2)),
        ([[1], [], [1]], (2, 1)),
        (["10"], (1, 1)),
        ([1], (1, 1)),
    ],
)
def test_a_bad_matrix_has_a_place(matrix, place):
    with pytest.raises(InputError) as caught:
        Problem.from_matrix(matrix)
    assert (caught.value.line, caught.value.column) == place


def test_numpy_is_not_needed():
    code = "import sys; sys.modules['numpy'] = None; import dlx_solver; print(dlx_solver.get_exact_cover([[0], [1]]))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[1]\n"


def test_an_item_stays_text_in_a_heat_map():
    picture = ElementTree.fromstring(Problem(options=[["<b>&\uffff"]]).frequencies()._repr_svg_())
    assert "<b>&" in "".join(picture.itertext())
