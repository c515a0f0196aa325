from typing import Any, final

from .arguments import Source
from .boards import Surface

VERSION: str

@final
class Solution:
    def text(self) -> str: ...
    def json(self) -> str: ...
    def svg(self) -> str | None: ...
    def indices(self) -> list[int] | None: ...

@final
class Frequencies:
    def numbers(self) -> tuple[int, list[int]]: ...
    def text(self) -> str: ...
    def json(self) -> str: ...
    def svg(self) -> str | None: ...

@final
class Run:
    def poll(self) -> tuple[list[Solution], bool]: ...
    def progress(self) -> tuple[float, float | None, float | None]: ...
    def best(self) -> tuple[Solution, int, int] | None: ...
    def notes(self) -> list[str]: ...
    def finish(self) -> Any: ...

@final
class Subject:
    def ask(
        self,
        name: str,
        size: int | None,
        seed: int,
        ends: list[str] | None,
        *,
        up_to_symmetry: bool = False,
        up_to_rotation: bool = False,
        distinct: bool = False,
        enumerate: bool = False,
        engine: str = "auto",
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | None = None,
    ) -> Run: ...

def read_dlx(source: Source) -> Run: ...
def read_matrix(source: Source, secondary: int) -> Run: ...
def place(
    piece: str,
    surface: Surface,
    k: str | None,
    require: list[str],
    forbid: list[str],
    walls: bool,
    dominate: bool,
    allow_attacks: bool,
    weights: Source | None,
) -> Run: ...
def tile(
    surface: Surface,
    shapes: list[str],
    without: list[str],
    no_flips: bool,
    no_turns: bool,
    allow_gaps: bool,
    optional: list[str],
    require: list[str],
    forbid: list[str],
) -> Run: ...
def puzzle(source: Source, require: list[str], forbid: list[str]) -> Run: ...
def sudoku(source: Source, size: int | None, boxes: str | None) -> Run: ...
