#!/usr/bin/env python3
"""Print the number of solutions of the DLX text on standard input, by the package xcover. No bounds."""
import sys

from xcover import covers


def count(text: str) -> int:
    header, *options = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("|")]
    primary, _, secondary = header.partition("|")
    coloured = any(":" in option for option in options)
    solutions = covers([option.split() for option in options], primary.split(), secondary.split(), coloured)
    return sum(1 for _ in solutions)


if __name__ == "__main__":
    print(count(sys.stdin.read()))
