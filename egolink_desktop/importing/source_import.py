"""This module compares what a source gave before with what it gives now, and stores the difference."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from egolink_desktop.model.errors import Message
from egolink_desktop.model.events import Event
from egolink_desktop.model.work import Answer
from egolink_desktop.study import sources
from egolink_desktop.study.answers import put_answers
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.sources import Key, Source

Rows = Mapping[Key, Any]  # values are of JSON's kinds, so that they compare equal after being stored


class SourceImport:
    """This is one source's part in an import. Its rows replace those that it gave before, and its answers are added.

    Removing a source is importing it with nothing in it.
    """

    def __init__(
        self, study: Study, source: Source, warnings: list[Message], *, is_removal: bool = False
    ) -> None:
        self.study, self.source, self.is_removal = study, source, is_removal
        self.changes: list[RowChange] = []
        self.caveats: list[Message] = []
        self.answers: list[tuple[Answer, Sequence[Event]]] = []  # that are new
        self.is_export = False  # of this study
        self._warnings = warnings
        self._before: dict[str, Rows] = {}
        self._given: dict[tuple[str, str], dict[Key, object]] = defaultdict(dict)

    def before(self, kind: str) -> Rows:
        if kind not in self._before:
            self._before[kind] = sources.rows_from(self.study, self.source, kind)
        return self._before[kind]

    def others(self, kind: str) -> Rows:
        return sources.rows_from_others(self.study, self.source, kind)

    def gives(self, kind: str, rows: Rows, person: str = "") -> None:
        if rows:
            self._given[kind, person].update(rows)

    def settle(self, kind: str, given: Rows, present: Callable[[], Rows]) -> list[RowChange]:
        """Return how the study must change. A row that it no longer gives falls back to another source's, or goes."""
        self.gives(kind, given)
        lost = self.before(kind).keys() - given.keys()
        if not (given or lost):
            return []
        held, others = present(), self.others(kind) if lost else {}
        wanted = {**given, **{key: others.get(key) for key in sorted(lost)}}
        return [
            RowChange(kind, key, held.get(key), new) for key, new in wanted.items() if held.get(key) != new
        ]

    def warn(self, cause: Message, *, qualifies_scores: bool = False) -> None:
        file = self.source.path or self.source.name
        self._warnings.append(Message("{file}: {cause}", file=file, cause=cause))
        if qualifies_scores:
            self.caveats.append(cause)

    def save(self) -> None:
        """Store the source with its rows and answers. An unedited export does not become a source."""
        study = self.study
        if self.is_removal:
            sources.remove_source(study, self.source)
        elif self.changes or self.source.id or ((self._given or self.answers) and not self.is_export):
            people = {person for _, person in self._given} | sources.subjects_in(study, self.source)
            people |= {each.who for each, _ in self.answers if each.role == "subject"}
            number = sources.save_source(study, replace(self.source, caveats=self.caveats), people - {""})
            self.source = replace(self.source, id=number)
            for (kind, person), rows in self._given.items():
                sources.add_rows(study, number, kind, person, rows)
            put_answers(study, ((each._replace(source=number), events) for each, events in self.answers))


def mostly_same(one: Mapping[Any, object], other: Mapping[Any, object]) -> bool:
    """Return whether two files are versions of each other, by the rows that both have."""
    shared = one.keys() & other.keys()
    return bool(shared) and 2 * sum(one[key] == other[key] for key in shared) >= len(shared)
