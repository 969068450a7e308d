"""One source's part in an import: what it gave before, what it gives now, and the difference that makes."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from egolink_desktop.model.errors import Message
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.sources import (
    Key,
    Source,
    add_rows,
    delete_source,
    rows_from,
    rows_from_others,
    save_source,
)

Rows = Mapping[Key, Any]  # values are of JSON's kinds, so that they compare equal after being stored


class Giving:
    """Importing a source again replaces what it gave. Removing it is importing it with nothing in it."""

    def __init__(
        self, study: Study, source: Source, warnings: list[Message], *, is_removal: bool = False
    ) -> None:
        self.study, self.source, self.is_removal = study, source, is_removal
        self.changes: list[RowChange] = []
        self.caveats: list[Message] = []
        self.stamps: dict[str, str] = {}
        self._warnings = warnings
        self._given: dict[str, list[tuple[Key, str, object]]] = defaultdict(list)

    def before(self, kind: str) -> Rows:
        return {} if self.source.id is None else rows_from(self.study, self.source, kind)

    def others(self, kind: str) -> Rows:
        return rows_from_others(self.study, self.source, kind)

    def gives(self, kind: str, key: Key, value: object, person: str = "") -> None:
        self._given[kind].append((key, person, value))

    def settle(
        self, kind: str, given: Rows, present: Callable[[], Rows], *, is_personal: bool = False
    ) -> list[RowChange]:
        """How the study must change. A row that it no longer gives falls back to another source's, or goes.

        The first part of a key that `is_personal` is someone's code.
        """
        for key, value in given.items():
            self.gives(kind, key, value, key[0] if is_personal else "")
        lost = self.before(kind).keys() - given.keys()
        if not (given or lost):
            return []
        held, others = present(), self.others(kind) if lost else {}
        wanted = {**given, **{key: others.get(key) for key in sorted(lost)}}
        return [
            RowChange(kind, key, held.get(key), value, key[0] if is_personal else "")
            for key, value in wanted.items()
            if held.get(key) != value
        ]

    def warn(self, cause: Message, *, qualifies_scores: bool = False) -> None:
        self._warnings.append(
            Message("{file}: {cause}", file=self.source.path or self.source.name, cause=cause)
        )
        if qualifies_scores:
            self.caveats.append(Message("{file}: {cause}", file=self.source.name, cause=cause))

    def save(self) -> None:
        """An unedited export does not become a source."""
        if self.is_removal:
            delete_source(self.study, self.source)
        elif self.changes or self.source.id is not None or (self._given and not self.stamps):
            stored = replace(self.source, caveats=self.caveats, stamps=self.stamps)
            number = save_source(self.study, stored)
            for kind, rows in self._given.items():
                add_rows(self.study, number, kind, rows)


def mostly_same(one: Rows, other: Rows) -> bool:
    """Whether two files are versions of each other, by the rows that both have."""
    shared = one.keys() & other.keys()
    return bool(shared) and 2 * sum(one[key] == other[key] for key in shared) >= len(shared)
