"""Subjects and answers among threads, copies and processes."""

import copy
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from dlx_solver import Problem, Stopped, place, queens, sudoku, tile

DUPLICATORS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.fixture
def threads_switch_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def test_threads_add_to_one_problem(threads_switch_often):
    problem, colours = Problem("ab", "x"), range(3000)

    def add(item):
        return {problem.add(item, (item, colour), colours={"x": colour}): (item, colour) for colour in colours}

    with ThreadPoolExecutor(2) as pool:
        adders = [pool.submit(add, item) for item in "ab"]
        while not all(adder.done() for adder in adders):
            problem.uniqueness()
    payloads = adders[0].result() | adders[1].result()
    assert (len(payloads), problem.count()) == (6000, 3000)
    assert all(found.payloads == [payloads[index] for index in found.options] for found in problem.solutions())


def test_an_option_that_is_added_during_a_reading_counts_in_the_next_question(monkeypatch):
    problem, read = Problem(options=["a"]), sys.modules[Problem.__module__].Loaded

    def read_and_add(*arguments):
        monkeypatch.undo()
        problem.add("a")
        return read(*arguments)

    monkeypatch.setattr(f"{Problem.__module__}.Loaded", read_and_add)
    assert [problem.count(), problem.count()] == [1, 2]


@pytest.mark.parametrize("duplicate", DUPLICATORS)
def test_a_copy_of_a_problem_has_its_own_options(duplicate):
    problem = Problem("ab", "x")
    problem.add("a", colours={"x": "red"})
    assert problem.count() == 0
    other = duplicate(problem)
    other.add("b", "other's", colours={"x": "red"})
    problem.add("b", "own", colours={"x": "blue"})
    assert (problem.count(), other.count(), other.first().payloads[1]) == (0, 1, "other's")


@pytest.mark.parametrize("duplicate", DUPLICATORS)
@pytest.mark.parametrize(
    "subject",
    [
        place("rook", "..X\n...\n"),
        tile("2x4", "domino:any"),
        sudoku("12" + "." * 14),
        Problem.from_text("a\na\na\n"),
        Problem.from_matrix([[1], [1]]),
        Problem(options={"x": "a", "y": "a"}),
    ],
)
def test_subjects_and_answers_can_be_duplicated(subject, duplicate):
    for answer in subject.first(), subject.forced(), subject.frequencies():
        twin = duplicate(answer)
        assert (str(twin), repr(twin), twin.svg()) == (str(answer), repr(answer), answer.svg())
    assert duplicate(subject).first() == duplicate(subject.first()) == subject.first()
    assert duplicate(subject.frequencies()).options == subject.frequencies().options


def test_a_pickled_solution_takes_only_its_own_payloads():
    problem = Problem("ab", options={"chosen": "ab", (lambda: "cannot be pickled"): "a"})
    assert pickle.loads(pickle.dumps(problem.first())).payloads == ["chosen"]


def test_a_stop_brings_its_best_solution_through_a_process_pool():
    fewest = queens(23, "min", dominate=True, allow_attacks=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool, pytest.raises(Stopped) as caught:
        pool.submit(fewest.first, time_limit=3).result()
    solution, value, _ = caught.value.best
    assert caught.value.reason == "time" and value == len(solution.cells) == str(solution).count("Q")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_a_listing_stays_with_its_process_after_a_fork():
    code = """
import os, signal, dlx_solver as dlx
begun, dropped, fresh = (dlx.queens(8).solutions() for _ in range(3))
next(begun), next(dropped)
if os.fork() == 0:
    signal.alarm(60)
    del dropped
    try:
        list(begun)
    except dlx.InputError as error:
        print("fork" in str(error), len(list(fresh)), dlx.Problem(options=["a"]).count(), flush=True)
else:
    print(os.wait()[1], len(list(begun)))
"""
    ended = subprocess.run([sys.executable, "-W", "ignore", "-c", code], capture_output=True, text=True)
    assert (ended.stdout, ended.stderr) == ("True 92 1\n0 91\n", "")
