"""Set the intervals of `--estimate` against the counts themselves, on one thread, and print a Markdown table.

    cargo build --release
    python3 -m benches.estimates [WORD ...]

Run it from the project's root. DLX names another binary, and words choose the counts whose commands contain one. Each
count runs right after its estimate, and its time is the elapsed time, so that both meet the same load.
"""

import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benches.instances import instances

# `holes-N-P` is an N×N board with P% of holes, and `boards-C-N-P` has C of those side by side, with walls between.
# A name that ends in `.dlx` is one of the generator's instances.
COUNTS = [
    # Searches.
    "queens 16 --enumerate",
    "place queen 12 -k 9 --enumerate",
    "tile 5x16 domino:any --enumerate",
    "solve pentomino-6x10.dlx --engine links",
    "place amazon 18",
    "queens 13 --engine dfs",
    # Specialised counters.
    "queens 18",
    "place queen 15 -k 12",
    "place queen holes-18-20",
    "place rook holes-31-40",
    "place rook holes-25-30 -k any",
    "place king 40 -k 5",
    # Sweeps on paths.
    "tile 24 domino:any",
    "tile 16x500 domino:any",
    "tile 21x24 L3:any",
    "place king 28 -k any",
    "tile 10x14 tetrominoes:any",
    # Sweeps on trees, and components.
    "tile holes-50-20 domino:any --allow-gaps",
    "place leap:0,1 holes-100-30 -k any",
    "place king holes-84-44 -k any",
    "place king holes-38-35 -k 180",
    "place king boards-4-28-25 -k any",
    # Counts that change their method, or come close to it.
    "solve pentomino-3x4x5.dlx",
    "tile 15x15 Y5:any",
    "tile 4x17 pentominoes domino:any",
    "place queen 12 -k 7 --dominate --allow-attacks",
]
# An upper end further above the truth than this factor is of little use.
USEFUL_FACTOR = 30


class Forecast(NamedTuple):
    low: float
    high: float
    truth: float

    def holds(self) -> bool:
        return self.low <= self.truth <= self.high

    def __str__(self) -> str:
        return f"{self.low:.2g} to {self.high:.2g} | {self.truth:.2g}{'' if self.holds() else ' (missed)'}"


def board(copies: int, side: int, percentage: int) -> str:
    rng = random.Random(side)

    def row() -> str:
        return "".join("X" if rng.random() * 100 < percentage else "." for _ in range(side))

    return "\n".join("XX".join(row() for _ in range(copies)) for _ in range(side))


def argument(word: str, folder: Path) -> str:
    """Write the input that `word` names, if it names one, and return what stands for it in a command."""
    if match := re.fullmatch(r"(?:holes|boards-(\d+))-(\d+)-(\d+)", word):
        (folder / word).write_text(board(*(int(number or 1) for number in match.groups())))
    elif word.endswith(".dlx"):
        instances.write(folder / word, *(instances.SUITE | instances.COUNT_ONLY)[word.removesuffix(".dlx")]())
    else:
        return word
    return str(folder / word)


def measure(words: list[str]) -> tuple[str, Forecast, Forecast] | None:
    """Return the count's methods and the forecasts of its time and its solutions; None if the trial finished it."""

    def run(*flags: str) -> subprocess.CompletedProcess[str]:
        command = [os.environ.get("DLX", "target/release/dlx"), *words, *flags]
        environment = os.environ | {"DLX_THREADS": "1"}
        return subprocess.run(command, capture_output=True, text=True, check=True, env=environment)

    estimate = json.loads(run("--estimate", "--json").stdout)
    if "count" in estimate:
        return None
    start = time.monotonic()
    count = run("--count", "--stats")
    truths = {"seconds": time.monotonic() - start, "solutions": float(count.stdout)}
    seconds, solutions = (
        Forecast(estimate[figure]["low"] or 0, estimate[figure]["high"] or math.inf, truth)
        for figure, truth in truths.items()
    )
    return re.findall("method: (.*)", count.stderr)[0], seconds, solutions


def summary(forecasts: tuple[Forecast, ...]) -> str:
    closed = [forecast for forecast in forecasts if forecast.high < math.inf]
    useful = [forecast for forecast in closed if forecast.high <= USEFUL_FACTOR * forecast.truth]
    width = median([forecast.high / forecast.low for forecast in closed] or [math.inf])
    return (
        f"{sum(map(Forecast.holds, forecasts))} of {len(forecasts)} held. {len(closed)} had an upper end, "
        f"of which {sum(map(Forecast.holds, closed))} held and {len(useful)} were at most {USEFUL_FACTOR}× the truth; "
        f"their median high ÷ low was {width:.1f}."
    )


def main() -> None:
    print("| Count | Methods | Estimated seconds | Seconds | Estimated solutions | Solutions |")
    print("|---|---|--:|--:|--:|--:|")
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for count in COUNTS:
            if sys.argv[1:] and not any(word in count for word in sys.argv[1:]):
                continue
            measured = measure([argument(word, Path(folder)) for word in count.split()])
            cells = measured or ["finished within the trial, and left out"]
            print(f"| `{count}` | {' | '.join(map(str, cells))} |", flush=True)
            rows += [measured[1:]] if measured else []
    for figure, forecasts in zip(["Time", "Solutions"], zip(*rows)):
        print(f"\n{figure}: {summary(forecasts)}")


if __name__ == "__main__":
    main()
