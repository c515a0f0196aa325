"""Time `auto` beside each named engine, and counts beside listings, on one thread. Print a Markdown table.

    cargo build --release
    python3 -m benches.planner [--set tuning | --set "held out"] [WORD ...]

Run it from the project's root. DLX names another binary. The questions are in planner.tsv, where `{name}` is an
instance of instances.py. Only questions with one of the words are asked. Tune on the set `tuning` alone.

Times are CPU seconds. Another way is stopped once it is slower than `auto`, and its answer must be the same.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from benches.race.process import DLX, run

ENGINES = ["links", "bitset", "sweep", "learn"]
# The goal for each question is this factor of the best time, plus these seconds.
FACTOR, SLACK = 3, 0.1
# Shorter times are mostly the start of a process, and count as this. A run that is stopped counts as the longest.
SHORTEST, LONGEST = 0.02, 20
REFUSED, STOPPED = 2, 3


def ask(arguments: list[str], limit: float) -> tuple[str, float] | None:
    """Return the answer and the seconds, or None if the question is refused or takes longer than `limit`."""
    # The limit on elapsed time is generous, as a busy machine must not hide a faster way.
    command = [DLX, *arguments, "--threads", "1", "--quiet", "--json", "--time-limit", f"{4 * limit:.3f}s"]
    status, output, seconds = run(["sh", "-c", 'exec "$@" 2>/dev/null', "sh", *command], int(limit) + 1)
    if status in (None, REFUSED, STOPPED):
        return None
    if status not in (0, 1):
        sys.exit(f"{' '.join(arguments)} failed with status {status}")
    lines = output.splitlines()
    if "--all" in arguments:
        return str(len(lines)), seconds
    # Solutions may differ from engine to engine, but not whether there is one, nor their numbers.
    last = json.loads(lines[-1]) if lines else {}
    return str(last.get("count", last.get("coefficients", last.get("cost", status)))), seconds


def compare(arguments: list[str]) -> tuple[float, str, float]:
    """Return the seconds of `auto`, and the name and the seconds of the fastest way."""
    answer, auto = ask(arguments, LONGEST) or (None, LONGEST)
    ways = {engine: [*arguments, "--engine", engine] for engine in ENGINES}
    if "--count" in arguments and (answer is None or int(answer) < 1_000_000):
        ways["--all"] = ["--all" if argument == "--count" else argument for argument in arguments]
    best = (auto, "auto")
    for name, way in ways.items():
        if found := ask(way, best[0]):
            if answer not in (None, found[0]):
                sys.exit(f"{' '.join(arguments)}: auto says {answer}, and {name} says {found[0]}")
            best = min(best, (found[1], name))
    return auto, best[1], best[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", metavar="WORD", default=[""])
    parser.add_argument("--set", choices=["tuning", "held out"])
    args = parser.parse_args()
    with open(Path(__file__).with_suffix(".tsv")) as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if args.set in (None, row["set"])]
    rows = [row for row in rows if any(word in row["question"] for word in args.words)]

    print("| Question | Set | `auto`, seconds | Fastest way | Its seconds | Ratio |\n|---|---|--:|---|--:|--:|")
    ratios: dict[str, list[float]] = {}
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        for row in rows:
            for name in re.findall("{(.*?)}", row["question"]):
                subprocess.run([sys.executable, "benches/instances/instances.py", folder, name], check=True)
            auto, way, best = compare([re.sub("{(.*?)}", rf"{folder}/\1.dlx", of) for of in row["question"].split()])
            ratio = max(auto, SHORTEST) / max(best, SHORTEST)
            ratios.setdefault(row["set"], []).append(ratio)
            missed += auto > FACTOR * best + SLACK or auto >= LONGEST
            print(f"| `{row['question']}` | {row['set']} | {auto:.2f} | {way} | {best:.2f} | {ratio:.2f} |", flush=True)
    means = ", ".join(f"{name} {geometric_mean(of):.2f}" for name, of in ratios.items())
    print(f"\nGeometric mean of the ratios: {means}. Unanswered, or over {FACTOR}× the best plus {SLACK} s: {missed}.")


if __name__ == "__main__":
    main()
