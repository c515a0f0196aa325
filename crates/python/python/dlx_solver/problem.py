"""Exact-cover problems with any items and payloads. They reach the solver as DLX text."""

from __future__ import annotations

import os
import re
import threading
import warnings
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

from .arguments import Source, Text, read_text, value_flags, whole_number
from .error import InputError, InputWarning, UnknownItemError
from .matrix import Matrix, read_rows, read_sparse_rows
from .run import Loaded, load
from .subject import Settings, Subject

if TYPE_CHECKING:
    from typing_extensions import Unpack

Options = Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]]
LARGEST_BOUND = 2**32 - 1
LONGEST_NAME = 32
# These mean something in DLX text, or are not text at all. `#` is kept for the names that are made up here.
UNFIT_FOR_NAMES = re.compile(r"[\s:|#\x00-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")

# This guards the options of every `Problem`. There is only one, so that a fork can wait for it and leave no option
# half added in the child.
OPTIONS_LOCK = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=OPTIONS_LOCK.acquire, after_in_parent=OPTIONS_LOCK.release, after_in_child=OPTIONS_LOCK.release
    )


class Names(dict[Hashable, str]):
    """Gives each item or colour a name of its own in DLX text, which is like its `str()`."""

    def __init__(self) -> None:
        super().__init__()
        self.named: dict[str, Hashable] = {}

    def add(self, key: Hashable) -> str:
        try:
            name = UNFIT_FOR_NAMES.sub("", str(key)[:LONGEST_NAME])
        except ValueError:  # Python refuses to write very large integers.
            name = ""
        if not name or name in self.named:
            name += f"#{len(self)}"
        self[key], self.named[name] = name, key
        return name

    def copy(self) -> Names:
        names = Names()
        names.update(self)
        names.named.update(self.named)
        return names


class Problem(Subject):
    """Choose options that cover each primary item once, and each secondary item at most once or in one colour.

    Items are any hashable values, and equal ones are the same item, as in a dict. Without `primary`, the items of
    `options` that are not secondary are primary. If `options` is a mapping, its keys are the payloads. `bounds` says
    how often a primary item is covered instead of once: a number, or the least and the most.

    >>> Problem(options={"A": [1, 2], "B": [2, 3], "C": [3]}).first().payloads
    ['A', 'C']
    """

    _payloads: list[Any]
    _last_read: tuple[int, Loaded] | None = None
    """The number of lines that the solver last read, and what it made of them."""

    def __init__(
        self,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        *,
        options: Options = (),
        bounds: Mapping[Any, int | tuple[int, int]] | None = None,
    ) -> None:
        rows = list(map(tuple, options.values() if isinstance(options, Mapping) else options))
        secondary, bounds = list(secondary), dict(bounds or {})
        if primary is None:
            optional = set(secondary)
            primary = [item for item in dict.fromkeys(chain.from_iterable(rows)) if item not in optional]
        self._items, self._colours, self._payloads = Names(), Names(), []
        declared = [spell_bounds(item, bounds.pop(item, None)) + self._declare(item) for item in primary]
        self._primary = set(self._items.named)
        if bounds:
            raise UnknownItemError(f"{next(iter(bounds))!r} has bounds, but is not a primary item")
        # DLX text needs a primary item, so one that asks for nothing stands in.
        self._lines = [" ".join([*(declared or ["0:1|#"]), "|", *map(self._declare, secondary)])]
        for payload, row in zip(options if isinstance(options, Mapping) else rows, rows):
            self.add(row, payload)

    def _declare(self, item: Hashable) -> str:
        if item in self._items:
            raise InputError(f"the item {item!r} is declared twice")
        return self._items.add(item)

    def add(
        self,
        items: Iterable[Hashable],
        payload: object = ...,
        *,
        colours: Mapping[Any, Hashable] | None = None,
        cost: int = 0,
    ) -> int:
        """Adds an option, and returns its index. By default its payload is the tuple of its items.

        `colours` gives secondary items their colours, which are any hashable values. They need not be in `items`.
        """
        items = tuple(items)
        if colours:
            items += tuple(item for item in colours if item not in items)
        with OPTIONS_LOCK:
            index = len(self._payloads)
            self._lines.append(self._spell_option(index, items, colours, cost))
            self._payloads.append(items if payload is ... else payload)
        return index

    def _spell_option(
        self, index: int, items: tuple[Hashable, ...], colours: Mapping[Any, Hashable] | None, cost: int
    ) -> str:
        names: list[Any] = list(map(self._items.get, items))
        if None in names:
            fault = f"option {index} has the item {items[names.index(None)]!r}, which is not declared"
            raise UnknownItemError(fault, option=index)
        if len(set(names)) < len(names):
            raise InputError(f"option {index} has an item twice: {items!r}", option=index)
        if self._primary.isdisjoint(names):
            raise InputError(f"option {index} has no primary item; give it one with the bounds (0, 1)", option=index)
        words = names.copy()
        for item, colour in colours.items() if colours else ():
            if self._items[item] in self._primary:
                raise InputError(f"option {index} gives a colour to the primary item {item!r}", option=index)
            words[names.index(self._items[item])] += ":" + (self._colours.get(colour) or self._colours.add(colour))
        if cost != 0:
            words.append(f"|{whole_number(f'the cost of option {index}', cost)}")
        return " ".join(words)

    def _skip_option(self) -> None:
        """Uses up an index, by an option that the reader skips because its one item is secondary."""
        if not self._lines[0].endswith(" ##"):
            self._lines[0] += " ##"
        self._lines.append("##")
        self._payloads.append(None)

    def _load(self) -> Loaded:
        # Lines are only ever appended, so their number tells whether a reading is out of date.
        with OPTIONS_LOCK:
            if self._last_read is not None and self._last_read[0] == len(self._lines):
                return self._last_read[1]
            count, text = len(self._lines), "\n".join(self._lines)
        loaded = Loaded("solve", [], Source(text))
        self._last_read = count, loaded
        return loaded

    def __getstate__(self) -> dict[str, Any]:
        """A copy gets its own of all that `add` changes."""
        with OPTIONS_LOCK:
            own = {name: getattr(self, name).copy() for name in ("_lines", "_payloads", "_colours")}
        return vars(self) | own | {"_last_read": None}

    def why(self, **settings: Unpack[Settings]) -> list[Any] | None:
        """Items that cannot be covered together, though any fewer can; None if there is a solution."""
        names = super().why(**settings)
        return None if names is None else [self._items.named[name] for name in names]

    @staticmethod
    def from_text(source: Text) -> Subject:
        """Reads DLX text, or a file of it. An option's payload is its index."""
        return Subject(load("solve", [], read_text(source)))

    @staticmethod
    def from_matrix(matrix: Matrix, secondary: int = 0) -> Subject:
        """Reads a 0/1 array, dense or sparse, or lists. Rows are options; the last `secondary` columns are optional."""
        return matrix_subject(matrix, secondary, lenient=False)


def spell_bounds(item: Hashable, bounds: int | tuple[int, int] | None) -> str:
    if bounds is None:
        return ""
    pair = tuple(bounds) if isinstance(bounds, tuple | list) else (bounds, bounds)
    if len(pair) != 2:
        raise InputError(f"the bounds of {item!r} must be a number, or the least and the most")
    least = whole_number(f"the lower bound of {item!r}", pair[0], 0, LARGEST_BOUND)
    return f"{least}:{whole_number(f'the upper bound of {item!r}', pair[1], least, LARGEST_BOUND)}|"


def matrix_subject(matrix: Matrix, secondary: int, *, lenient: bool) -> Subject:
    """If it is `lenient`, any number but 0 is a 1, and rows without one get no warning."""
    if hasattr(matrix, "tocoo"):
        return sparse_subject(matrix, secondary, lenient=lenient)
    rows, width = read_rows(matrix, any_number=lenient)
    secondary = whole_number("secondary", secondary, 0, width)
    if not (rows and width):
        return Problem(str(column + 1) for column in range(width - secondary))
    flags = value_flags(format="matrix", secondary=secondary)
    return Subject((Loaded if lenient else load)("solve", flags, Source(b"\n".join(rows).decode())))


def sparse_subject(matrix: Matrix, secondary: int, *, lenient: bool) -> Subject:
    rows, width = read_sparse_rows(matrix, any_number=lenient)
    primary = width - whole_number("secondary", secondary, 0, width)
    problem, skipped = Problem(range(1, primary + 1), range(primary + 1, width + 1)), []
    for line, columns in enumerate(rows, 1):
        if min(columns, default=primary) < primary:
            problem.add(column + 1 for column in columns)
        else:
            problem._skip_option()
            skipped.append(line)
    if skipped and not lenient:
        message = f"line {skipped[0]}: skipped the rows that have no 1 in a primary column, {len(skipped)} in all"
        warnings.warn(message, InputWarning, stacklevel=4)
    return Subject(problem._load())
