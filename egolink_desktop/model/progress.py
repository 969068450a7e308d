"""This module lets long work report its progress and learn that it should stop."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

_T = TypeVar("_T")

# The callback is given (done, total). It cancels the work by raising `Cancelled`.
Progress = Callable[[int, int], None]


class Cancelled(Exception):
    """The user stopped the work. Whatever it had begun is undone."""


def unwatched(done: int, total: int) -> None:
    """Ignore the progress of work that nobody is waiting on."""


def watched(values: Sequence[_T], progress: Progress) -> Iterator[_T]:
    for done, value in enumerate(values):
        progress(done, len(values))
        yield value
