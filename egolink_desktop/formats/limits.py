"""This module limits how much an outside file may hold. `docs/formats.md` states each limit."""

from collections.abc import Callable, Iterable
from typing import Any

from egolink_desktop.model.errors import UserError

MAX_FILE_BYTES = 200 * 2**20
MAX_SOURCE_BYTES = 20 * 2**20  # Python and TOML, whose parsers need many times a file's size
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_CELLS = 20_000_000
MAX_LINES = 1_000_000  # of a table in a text file
MAX_SEPARATORS = 10_000_000
MAX_DEPTH = 50
MAX_FIELD_LENGTH = 20_000
MAX_FRAMES = 100_000


def refuse_long(text: str, column: object) -> None:
    if len(text) > MAX_FIELD_LENGTH:
        raise UserError("{column} is longer than {limit} characters", column=column, limit=MAX_FIELD_LENGTH)


def _containers_in(value: Any) -> Iterable[Any]:
    inside = value.values() if isinstance(value, dict) else value
    return [each for each in inside if isinstance(each, (dict, list, tuple, set))]


def refuse_nesting(value: Any, children: Callable[[Any], Iterable[Any]] = _containers_in) -> None:
    """Refuse a deeply nested value, on which code that recurses would fail long after the import."""
    level = list(children([value]))
    for _ in range(MAX_DEPTH):
        if not (level := [child for parent in level for child in children(parent)]):
            return
    raise UserError("it is nested more than {limit} levels deep", limit=MAX_DEPTH)
