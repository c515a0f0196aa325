"""Race dlx against each family's rival, on one thread, and print a Markdown table.

    pip install ortools python-sat highspy
    cargo build --release
    python3 -m benches.race [--seeds 1,2,3] [NAME ...]

Run it from the project's root. DLX names another binary. Times are CPU seconds; those of dlx include reading the
file, and a rival's do not. Each solution of dlx is checked here, and its answer is compared with the rival's.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from benches.race import families, rivals
from benches.race.process import DLX, run

# Shorter times are mostly the start of a process, and count as this. A run that is stopped counts as the longest.
SHORTEST, LONGEST = 0.02, 10
# A rival's process gets these seconds more, since its own clock leaves out the building of its model.
TO_BUILD_A_MODEL = 3


class Result(NamedTuple):
    # `found`, `none` or the least cost; None if the time ran out.
    answer: str | None
    seconds: float

    def counted_seconds(self) -> float:
        return min(max(self.seconds, SHORTEST), LONGEST)

    def is_in_time(self) -> bool:
        return self.answer is not None and self.seconds < LONGEST

    def __str__(self) -> str:
        return f"{self.seconds:.2f}" if self.is_in_time() else f">{LONGEST}"


def ours(path: Path, is_priced: bool) -> Result:
    command = [DLX, "solve", str(path), "--threads", "1", "--json", "--quiet"]
    status, output, seconds = run(command + ["--cheapest"] * is_priced, LONGEST)
    if status is None:
        return Result(None, LONGEST)
    if status == 1:
        return Result("none", seconds)
    if status:
        sys.exit(f"{path.stem}: dlx failed with status {status}")
    model = rivals.read(path)
    chosen = set(json.loads(output)["options"])
    true = chosen | {variable for variable, options in model.colours if chosen.intersection(options)}
    if not all(least <= len(true.intersection(members)) <= most for members, least, most in model.rows):
        sys.exit(f"{path.stem}: that is no solution")
    return Result(str(sum(model.costs[option - 1] for option in chosen)) if is_priced else "found", seconds)


def theirs(path: Path, rival: str) -> Result:
    status, output, _ = run([sys.executable, rivals.__file__, rival, str(path)], LONGEST + TO_BUILD_A_MODEL)
    if status is None:
        return Result(None, LONGEST)
    if status:
        sys.exit(f"{path.stem}: {rival} failed with status {status}")
    answer, seconds = output.split()
    return Result(answer, float(seconds))


def race(name: str, seed: int) -> tuple[Result, Result]:
    rival = families.FAMILIES[name].rival
    with tempfile.TemporaryDirectory() as folder:
        path = families.write(Path(folder), name, seed)
        mine, other = ours(path, name in families.CHEAPEST), theirs(path, rival)
    if mine.answer and other.answer and mine.answer != other.answer:
        sys.exit(f"{name}, seed {seed}: dlx says {mine.answer}, and {rival} says {other.answer}")
    return mine, other


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(families.FAMILIES))
    parser.add_argument("--seeds", default="1,2,3", type=lambda text: [int(seed) for seed in text.split(",")])
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in families.FAMILIES]:
        parser.error(f"there is no family {unknown[0]}")

    print("| Family | Rival | dlx, seconds | Rival, seconds | Speed of dlx |\n|---|---|--:|--:|--:|")
    speeds, missed = [], 0
    for name in args.names or families.FAMILIES:
        pairs = [race(name, seed) for seed in args.seeds]
        speeds.append(geometric_mean(other.counted_seconds() / mine.counted_seconds() for mine, other in pairs))
        missed += sum(other.is_in_time() and mine.answer is None for mine, other in pairs)
        times = " | ".join(", ".join(map(str, results)) for results in zip(*pairs))
        print(f"| {name} | {families.FAMILIES[name].rival} | {times} | {speeds[-1]:.2f}× |", flush=True)
    print(f"\nMean {geometric_mean(speeds):.2f}×, least {min(speeds):.2f}×, {missed} missed.")


if __name__ == "__main__":
    main()
