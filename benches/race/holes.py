"""Find the largest boards with holes that dlx and the model counter ganak count, and print a Markdown table.

    pip install pyganak python-sat
    cargo build --release
    python3 -m benches.race.holes [--seconds 5] [--seed 1]

Run it from the project's root. Both get the same exported model on one thread, and their counts are compared. Times are
CPU seconds; those of dlx include reading the file, and ganak's do not.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from benches.race import rivals
from benches.race.process import DLX, run

SIDES = [10, 15, 20, 30, 40, 50, 70, 100, 140, 200, 300]
# Ganak's process gets these seconds more, since its own clock leaves out the building of its model.
TO_BUILD_A_MODEL = 3
# What is counted, the command that models it on BOARD, and the percentages of holes.
KINDS = [
    ("Pieces that attack their four neighbours", "place leap:0,1 BOARD -k any", [25, 33]),
    ("Kings", "place king BOARD -k any", [40, 55]),
    ("Dominoes, with gaps", "tile BOARD domino:any --allow-gaps", [30]),
]


def export(folder: Path, command: str, side: int, percent: int, seed: int) -> Path:
    draw, board, model = random.Random(f"{seed} {side}"), folder / "board.txt", folder / "model.dlx"
    rows = ("".join("X" if 100 * draw.random() < percent else "." for _ in range(side)) for _ in range(side))
    board.write_text("\n".join(rows))
    words = [str(board) if word == "BOARD" else word for word in command.split()]
    model.write_bytes(subprocess.run([DLX, *words, "--export"], check=True, stdout=subprocess.PIPE).stdout)
    return model


def count(counter: str, model: Path, seconds: int) -> tuple[str, float] | None:
    if counter == "dlx":
        status, output, spent = run([DLX, "solve", str(model), "--count", "--threads", "1"], seconds)
    else:
        python = [sys.executable, "-X", "int_max_str_digits=0"]
        status, output, _ = run([*python, rivals.__file__, counter, str(model)], seconds + TO_BUILD_A_MODEL)
        spent = float(output.split()[1]) if status == 0 else seconds
    if status:
        sys.exit(f"{counter} failed with status {status}")
    return (output.split()[0], spent) if status == 0 and spent < seconds else None


def climb(command: str, percent: int, seconds: int, seed: int) -> list[str]:
    """Return each counter's reach, and the time of dlx at ganak's. A counter drops out at its first miss."""
    times: dict[str, dict[int, float]] = {"dlx": {}, "ganak": {}}
    counters = list(times)
    with tempfile.TemporaryDirectory() as folder:
        for side in SIDES:
            model = export(Path(folder), command, side, percent, seed)
            results = {counter: result for counter in counters if (result := count(counter, model, seconds))}
            if len({answer for answer, _ in results.values()}) > 1:
                sys.exit(f"the counts differ: {command}, side {side}, {percent}% holes")
            for counter, (_, spent) in results.items():
                times[counter][side] = spent
            if not (counters := list(results)):
                break
    ours, theirs = (max(reached, default=0) for reached in times.values())
    cells = [(ours, times["dlx"]), (theirs, times["ganak"]), (theirs, times["dlx"])]
    return [f"{side}×{side}, {reached[side]:.2f} s" if side in reached else "–" for side, reached in cells]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print("| Any number of | Holes | dlx | ganak | dlx on ganak's board |\n|---|--:|--:|--:|--:|")
    for title, command, percentages in KINDS:
        for percent in percentages:
            cells = climb(command, percent, args.seconds, args.seed)
            print(f"| {title} | {percent}% | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
