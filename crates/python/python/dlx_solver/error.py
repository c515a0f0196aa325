"""The exceptions and the warning. Having no solution is an answer, except where `NoSolution` says otherwise."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from .results import Best


class Error(Exception):
    """The base of this package's exceptions."""


class InputError(Error, ValueError):
    """A mistake in the input, or a question that makes no sense for it.

    A mistake in a text or a matrix has its `line` and `column`, from 1, and one in a file its `path` too. A mistake in
    an option of a `Problem` has the index of that `option`.
    """

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        path: str | None = None,
        option: int | None = None,
    ) -> None:
        super().__init__(message)
        self.line, self.column, self.path, self.option = line, column, path, option


class UnknownItemError(InputError, KeyError):
    """An option names an item that has not been declared."""

    # A `KeyError` would put the message in quotes.
    __str__ = InputError.__str__


class Stopped(Error):
    """A run ended before it had its answer.

    There are at least `lower_bound` solutions. `best` is how far an optimisation came, if it had a solution.
    """

    def __init__(
        self, message: str, reason: Literal["time", "memory", "interrupt"] = "interrupt", lower_bound: int = 0
    ) -> None:
        super().__init__(message)
        self.reason, self.lower_bound = reason, lower_bound
        self.best: Best | None = None


class NoSolution(Error):
    """`get_exact_cover` or `get_all_solutions` found no solution."""


class InternalError(Error):
    """A bug in dlx."""


class InputWarning(UserWarning):
    """A reader skipped part of a text, or may have misread it."""
