"""Every question, written once for all subjects."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Generator
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from .arguments import Flags, switch_flags, value_flags, whole_number
from .results import Drawing, Estimate, Forced, Frequencies, Interval, Progress, Solution
from .run import Loaded, Run

if TYPE_CHECKING:
    from typing_extensions import Unpack


def draw_flags(seed: int | None, **switches: object) -> Flags:
    return value_flags(seed=random.getrandbits(64) if seed is None else seed) + switch_flags(**switches)


class Settings(TypedDict, total=False):
    """The keywords that every question takes. Those that make no sense for it are refused."""

    up_to_symmetry: bool
    """Solutions that are rotations, reflections or, on a wrapped board, shifts of each other count as one."""
    up_to_rotation: bool
    """The same without reflections."""
    distinct: bool
    """A placement of k pieces counts k! times."""
    enumerate: bool
    """Counts by visiting every solution."""
    engine: Literal["auto", "links", "bitset", "sweep", "learn", "dfs"]
    """A named engine runs alone, with no shortcut."""
    threads: int | None
    """By default `DLX_THREADS`, or one for each core. A lazy listing takes one, so that its order repeats."""
    time_limit: float | None
    """The seconds after which `Stopped` is raised."""
    memory: int | None
    """The bytes that the engines' tables may take; by default `DLX_MEMORY`, or half of what the process may have."""
    progress: Callable[[Progress], object] | None
    """Is called about ten times a second, on the thread that asked. Whatever it raises ends the run."""


class Subject:
    """What a question is about: an exact cover, a placement, a tiling, a sudoku or a puzzle.

    Each question takes the keywords of `Settings`, releases the GIL, and raises `Stopped` if a limit ends it.
    """

    _payloads: list[Any] | None = None

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded

    def _load(self) -> Loaded:
        return self._loaded

    def _start(self, switches: str, settings: Settings, flags: Flags | None = None, command: str | None = None) -> Run:
        """Asks as `command` would with these switches and flags. The default is the command that read the subject."""
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"{min(unknown)!r} is not a setting: choose from {', '.join(Settings.__annotations__)}")
        given: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
        if not callable(progress := given.pop("progress", None)) and progress is not None:
            raise TypeError("progress must be a function of one argument")
        if "all" in switches.split():
            given.setdefault("threads", 1)
        threads, memory = (
            whole_number(key, given.pop(key), 1) if key in given else None for key in ("threads", "memory")
        )
        time_limit, engine = given.pop("time_limit", None), given.pop("engine", "auto")
        flags = [*(flags or ()), *((switch, "") for switch in switches.split())]
        flags += switch_flags(**given) + value_flags(engine=None if engine == "auto" else engine)
        loaded = self._load()
        run = loaded.native.ask(command or loaded.command, flags, threads, time_limit, memory)
        return Run(run, self._payloads, progress)

    def _find(self, switches: str, settings: Settings, flags: Flags | None = None) -> list[Solution]:
        return [Solution(found, self._payloads) for found in self._start(switches, settings, flags).shown()]

    def _list(self, switches: str, settings: Settings, limit: int | None) -> Generator[Solution, None, None]:
        with closing(self._start(switches, settings, value_flags(limit=limit)).batches()) as batches:
            for batch in batches:
                for found in batch:
                    yield Solution(found, self._payloads)

    def first(self, **settings: Unpack[Settings]) -> Solution | None:
        """One solution, the same on every run, or None if there is none."""
        return next(iter(self._find("", settings)), None)

    def solutions(self, limit: int | None = None, **settings: Unpack[Settings]) -> Generator[Solution, None, None]:
        """The solutions, found as they are asked for. Closing or dropping the generator ends the search."""
        return self._list("all", settings, limit)

    def count(self, **settings: Unpack[Settings]) -> int:
        """The exact number of solutions."""
        return int(self._start("count", settings).wait())

    def polynomial(self, **settings: Unpack[Settings]) -> list[int]:
        """The numbers of solutions with 0, 1, 2, … options, pieces or links."""
        return list(self._start("polynomial", settings).wait())

    def group_order(self, **settings: Unpack[Settings]) -> int:
        """The number of motions that `up_to_symmetry` uses, or that `up_to_rotation` uses if that is set."""
        settings["up_to_symmetry"] = not settings.get("up_to_rotation")
        return int(self._start("count group-order", settings).wait())

    def uniqueness(self, **settings: Unpack[Settings]) -> Literal["none", "unique", "multiple"]:
        """Whether there is no solution, one, or more."""
        answer: dict[str, Literal["none", "unique", "multiple"]] = json.loads(self._start("unique", settings).wait())
        return answer["uniqueness"]

    def sample(self, size: int = 1, *, seed: int | None = None, **settings: Unpack[Settings]) -> list[Solution]:
        """Solutions that are each drawn uniformly, so they may repeat. This can take as long as a count."""
        return self._find("", settings, [("sample", str(size)), *draw_flags(seed)])

    def random(self, size: int = 1, *, seed: int | None = None, **settings: Unpack[Settings]) -> list[Solution]:
        """Up to `size` different solutions, drawn about as fast as the first, but not uniformly."""
        return self._find("random", settings, value_flags(limit=size) + draw_flags(seed))

    def cheapest(self, **settings: Unpack[Settings]) -> Solution | None:
        """A solution of least cost, or None if there is no solution."""
        return next(iter(self._find("cheapest", settings)), None)

    def cheapest_few(self, size: int, **settings: Unpack[Settings]) -> list[Solution]:
        """The `size` cheapest solutions in order of cost, or all if there are fewer."""
        return self._find("cheapest", settings, value_flags(limit=size))

    def all_cheapest(self, limit: int | None = None, **settings: Unpack[Settings]) -> Generator[Solution, None, None]:
        """The solutions of least cost, found as they are asked for."""
        return self._list("cheapest all", settings, limit)

    def count_cheapest(self, **settings: Unpack[Settings]) -> int:
        """The number of solutions of least cost."""
        return int(self._start("cheapest count", settings).wait())

    def forced(self, **settings: Unpack[Settings]) -> Forced | None:
        """What all solutions share, or None if there is no solution."""
        return next((Forced(found, None) for found in self._start("forced", settings).shown()), None)

    def frequencies(self, **settings: Unpack[Settings]) -> Frequencies:
        """How many solutions use each option."""
        [native] = self._start("frequencies", settings).shown()
        total, *counts = native.counts()
        return Frequencies(total, counts, native)

    def why(self, **settings: Unpack[Settings]) -> list[Any] | None:
        """Items, givens or rules that cannot hold together, though any fewer can; None if there is a solution."""
        conflict: list[Any] | None = json.loads(self._start("why", settings).wait()).get("conflict")
        return conflict

    def estimate(self, **settings: Unpack[Settings]) -> Estimate:
        """Estimates the count and its time, in about a second."""
        exact, solutions, seconds = self._start("estimate", settings).wait()
        return Estimate(exact, Interval(*solutions), Interval(*seconds))

    def export(self, **settings: Unpack[Settings]) -> str:
        """The exact-cover model as DLX text."""
        return str(self._start("export", settings).wait())

    def trace(self, **settings: Unpack[Settings]) -> str:
        """The steps of a plain search up to its first solution, one a line."""
        return str(self._start("trace", settings).wait())

    def unsolved(self) -> Drawing:
        """A tiling, a sudoku or a puzzle with its clues and no answers, as a page to print."""
        return Drawing(self._start("unsolved svg", {}).shown()[0], None)
