"""Stops, interrupts, progress and threads. The bounds on time only show that a run which would take years has ended."""

import _thread
import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from dlx_solver import InputError, Stopped, covers, place, queens, tile

ENDLESS = queens(27)
FEWEST = queens(23, "min", dominate=True, allow_attacks=True)


@pytest.fixture(autouse=True)
def interrupts_arrive():
    # A shell starts its background jobs with SIGINT ignored, and Python then raises no KeyboardInterrupt.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.fixture(autouse=True)
def no_thread_lingers():
    def threads():
        return set(os.listdir("/proc/self/task")) if sys.platform == "linux" else set()

    before = threads()
    yield
    deadline = time.monotonic() + 30
    while threads() - before and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not threads() - before


def test_a_stopped_count_is_no_number():
    with pytest.raises(Stopped, match="time limit") as caught:
        queens(18).count(enumerate=True, time_limit=1)
    assert (caught.value.reason, caught.value.best) == ("time", None)
    assert 0 < caught.value.lower_bound < 666090624


def test_a_stopped_listing_does_not_just_end():
    seen = 0
    with pytest.raises(Stopped) as caught:
        for _ in queens(18).solutions(time_limit=0.3):
            seen += 1
    assert caught.value.lower_bound == seen


def test_frequencies_from_many_small_counts_heed_the_time_limit():
    with pytest.raises(Stopped, match="time limit"):
        place("rook", 300, 2).frequencies(time_limit=2)


def test_a_lack_of_memory_is_a_stop():
    with pytest.raises(Stopped) as caught:
        tile(20, "domino:any").count(engine="sweep", memory=1000)
    assert caught.value.reason == "memory"


def test_an_interrupted_optimisation_keeps_its_best_solution():
    with pytest.raises(KeyboardInterrupt) as caught:
        FEWEST.first(progress=lambda progress: progress.best and _thread.interrupt_main(), time_limit=60)
    stop = caught.value.__cause__
    assert stop.reason == "interrupt" and stop.best.bound < stop.best.value == len(stop.best.solution.cells)


def test_a_stopped_optimisation_is_no_optimum():
    with pytest.raises(Stopped, match="unproven") as caught:
        FEWEST.first(time_limit=2)
    assert caught.value.best.bound < caught.value.best.value == len(caught.value.best.solution.cells)


def list_endlessly(**limits):
    return all(ENDLESS.solutions(**limits))


@pytest.mark.parametrize("ask", [ENDLESS.count, ENDLESS.sample, FEWEST.first, list_endlessly])
def test_another_thread_runs_and_interrupts(ask):
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        ask(time_limit=60)
    assert time.monotonic() - start < 20


def test_progress_comes_on_the_thread_that_asked_and_may_end_the_run():
    reports = []

    def watch(progress):
        reports.append((threading.current_thread(), progress.seconds, progress.done))
        if progress.done and len(reports) > 1:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        queens(18).count(enumerate=True, progress=watch, time_limit=60)
    threads, seconds, shares = zip(*reports)
    assert set(threads) == {threading.current_thread()} and seconds[0] < seconds[-1] and 0 < shares[-1] < 1


def test_a_listing_is_lazy_and_may_be_closed_or_dropped():
    closed, dropped = ENDLESS.solutions(), covers([[item] for item in range(99)] * 2)
    assert len(set(itertools.islice(closed, 50))) == 50 and len(next(dropped)) == 99
    closed.close()
    assert list(closed) == []


def test_an_unfinished_listing_does_not_keep_python_from_exiting():
    code = "import dlx_solver; listing = dlx_solver.queens(27).solutions(); next(listing)"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_threads_share_a_subject():
    subject = queens(10)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda threads: len(set(subject.solutions(threads=threads))), [1, 2] * 4)) == [724] * 8


def test_the_environment_may_set_the_threads(monkeypatch):
    monkeypatch.setenv("DLX_THREADS", "many")
    with pytest.raises(InputError, match="DLX_THREADS"):
        queens(8).count()
    monkeypatch.setenv("DLX_THREADS", "1")
    assert queens(8).count() == 92
