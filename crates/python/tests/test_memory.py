"""Questions in a process whose memory is limited. Each has its own process, since a failure is an abort."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce these limits")

PROGRAM = """
import mmap, resource
from dlx_solver import *
ballast = mmap.mmap(-1, {ballast} << 20, flags=mmap.MAP_PRIVATE)
taken = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("{field}"))
resource.setrlimit(resource.{limit}, ((taken << 10) + ({room} << 20),) * 2)
try:
    print({question})
except Stopped as stop:
    print(stop.reason)
print(queens(6).count())
"""
FIELDS = {"RLIMIT_AS": "VmSize", "RLIMIT_DATA": "VmData"}
LONG_SUMS = "version = 1\nboard = 60\n[[piece]]\nname = '1..40'\ncount = 'any'\n[[rule]]\nover = 'rows'\nsum = 1200"
COMPONENTS = "Problem(options=[[item] for item in range({}) for _ in range(10)])"


def answer_within(room, question, limit="RLIMIT_AS", ballast=1):
    """What `question` gives with `room` MiB to spare. The interpreter must then still be of use."""
    code = PROGRAM.format(room=room, question=question, limit=limit, field=FIELDS[limit], ballast=ballast)
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr, ended.stdout.split()[1:]) == (0, "", ["4"])
    return ended.stdout.split()[0]


@pytest.mark.parametrize("limit", FIELDS)
def test_a_model_is_built_only_if_it_fits(limit):
    assert answer_within(300, "tile(2000, 'domino:any').export()", limit) == "memory"
    assert answer_within(300, "len(tile(100, 'domino:any').export().splitlines())", limit) == "19801"


@pytest.mark.parametrize(
    "question",
    [
        "queens(300, dominate=True).export()",
        "queens(4000, forbid=[(1, 2)]).first()",
        "tile(3000, 'domino:any').first()",
        "tile(60, 'pentominoes:any').count()",
        "Problem.from_text('a\\n' * 10_000_000)",
        "Problem.from_text('a\\n' * 1_000_000).count()",
        f"puzzle({LONG_SUMS!r}).first()",
        "list(place('king', 40, 'any').solutions())",
        COMPONENTS.format(10_000) + ".frequencies()",
    ],
)
def test_what_cannot_fit_is_a_stop(question):
    assert answer_within(250, question) == "memory"


@pytest.mark.parametrize("memory", [None, 1 << 40])
def test_tables_keep_to_what_the_interpreter_has_left(memory):
    # The search for a route sizes its table in advance, at about 110 MB.
    question = f"place('ride:0,1+ride:1,1+ride:1,2+ride:1,3', 4000).route((1, 1), (1, 2), memory={memory})[1][1]"
    assert [answer_within(room, question, ballast=4000) for room in (100, 600)] == ["memory", "2"]


def test_frequencies_are_written_only_on_demand():
    # These have 160 million digits, which take longer to write than any limit on the count allows for.
    assert answer_within(400, COMPONENTS.format(4000) + ".frequencies().counts[-1] == 10**3999") == "True"
