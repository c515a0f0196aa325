"""Plant large pencil puzzles, solve them on one thread, and print a Markdown table.

    cargo build --release
    python3 -m benches.genres [--seeds 1,2,3] [--keep FOLDER] [NAME ...]

Run it from the project's root, on Linux. DLX names another binary. Times are CPU seconds, and include reading the file.
Each puzzle has a planted solution, so the benchmark fails if dlx finds none.
"""

import argparse
import resource
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benches.genres import numbers, shading
from benches.genres.grid import Grid
from benches.race.process import DLX, run

LONGEST = 10
GENRES = {
    "akari": (shading.akari, 100, 100),
    "dominosa": (numbers.dominosa, 41, 42),
    "futoshiki": (numbers.futoshiki, 9, 9),
    "hitori": (shading.hitori, 25, 25),
    "kakuro": (numbers.kakuro, 31, 46),
    "kenken": (numbers.kenken, 9, 9),
    "killer-sudoku": (numbers.killer_sudoku, 9, 9),
    "lits": (shading.lits, 40, 57),
    "minesweeper": (shading.minesweeper, 50, 50),
    "nonogram": (shading.nonogram, 30, 40),
    "norinori": (shading.norinori, 30, 30),
    "nurikabe": (shading.nurikabe, 20, 20),
    "shikaku": (numbers.shikaku, 50, 40),
    "statue-park": (shading.statue_park, 12, 12),
    "tents": (shading.tents, 30, 30),
}
# In the other genres, a random puzzle of this size hardly ever has only one solution.
DRAWN_UNTIL_UNIQUE = {"kenken", "killer-sudoku", "nonogram", "tents"}


class Usage(NamedTuple):
    # None if the time ran out.
    answer: str | None
    seconds: float
    mebibytes: float


def solve(path: Path, flags: list[str]) -> Usage:
    command = [DLX, "puzzle", str(path), "--threads", "1", "--time-limit", f"{10 * LONGEST}s", "--quiet", *flags]
    status, output, seconds = run(command, LONGEST)
    if status not in (None, 0, 3) or output.strip() == "none":
        sys.exit(f"{path.stem}: dlx found no solution, and ended with status {status}")
    mebibytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    return Usage(output.strip(), seconds, mebibytes) if status == 0 else Usage(None, float("inf"), mebibytes)


def ask(path: Path, *flags: str) -> Usage:
    """A process learns only the peak memory of all its children, so each run gets a parent of its own."""
    with ProcessPoolExecutor(1, get_context("fork")) as parent:
        return parent.submit(solve, path, list(flags)).result()


def times(runs: list[Usage]) -> str:
    seconds = [usage.seconds for usage in runs]
    return " | ".join(f"{time:.2f}" if time < LONGEST else f">{LONGEST}" for time in (median(seconds), max(seconds)))


def plant(name: str, seed: int, folder: Path) -> Path:
    draw, height, width = GENRES[name]
    path, grid = folder / f"{name}-{seed}.toml", Grid(height, width, Random(seed))
    while True:
        path.write_text(f"version = 1\n{draw(grid)}\n", encoding="utf-8")
        # A run that is stopped keeps its puzzle, so that drawing again cannot hide a hard one.
        if name not in DRAWN_UNTIL_UNIQUE or ask(path, "--unique").answer != "multiple":
            return path


def row(name: str, seeds: list[int], folder: Path) -> str:
    _, height, width = GENRES[name]
    paths = [plant(name, seed, folder) for seed in seeds]
    first, unique = [ask(path) for path in paths], [ask(path, "--unique") for path in paths]
    answers = Counter(usage.answer or "stopped" for usage in unique)
    summary = ", ".join(f"{count} {answer}" for answer, count in sorted(answers.items()))
    peak = max(usage.mebibytes for usage in first + unique)
    return f"| {name} | {height}×{width} | {times(first)} | {times(unique)} | {summary} | {peak:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(GENRES))
    parser.add_argument("--seeds", type=lambda text: [int(seed) for seed in text.split(",")], default=[1, 2, 3])
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the puzzle files in this folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(GENRES):
        parser.error(f"unknown genre: {min(unknown)}")
    print("| Genre | Size | First solution, median | Slowest | `--unique`, median | Slowest | Answers | Peak MiB |")
    print("|---|---|--:|--:|--:|--:|---|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.names or GENRES:
            print(row(name, arguments.seeds, folder), flush=True)


if __name__ == "__main__":
    main()
