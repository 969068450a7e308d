"""What was done to the study, in order, with what it did to the scores."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from egolink_desktop.model.errors import Message
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.stored import FLAG, MESSAGE, MESSAGES, Stored, typed_json
from egolink_desktop.study.waves import PILOTS

Kind = Literal[
    "import",
    "run",
    "removal",
    "key",
    "drop",
    "amendment",
    "deal",
    "draft",
    "merge",
    "exclusion",
    "withdrawal",
    "restore",
    "setting",
    "migration",
]


@dataclass(frozen=True)
class Headline:
    n: int
    score: float


@dataclass(frozen=True)
class Move:
    """One result before and after a change. A side is None where nothing was counted."""

    benchmark: str
    condition: str
    who: str
    before: Headline | None
    after: Headline | None


@dataclass(frozen=True)
class Entry:
    at: str
    kind: Kind
    summary: Message
    reason: str = ""
    details: Sequence[Message] = ()
    is_late: bool = False  # it came after the first response
    moves: Sequence[Move] | None = None  # None where they were not worked out


@dataclass(frozen=True)
class RowChange:
    """An imported row that was added, changed or removed. Its values are JSON's kinds, and None where there is none."""

    kind: str
    key: tuple[str, ...]
    old: Any
    new: Any
    person: str = ""  # whose work it is, so that a withdrawal finds it


_ENTRIES = Stored(Entry, summary=MESSAGE, details=MESSAGES, is_late=FLAG, moves=typed_json(Sequence[Move]))


def entries(study: Study) -> list[Entry]:
    return _ENTRIES.select(study, "history", "true order by id")


def add_entry(study: Study, entry: Entry, changed: Iterable[RowChange] = ()) -> None:
    """The old values of `changed` are kept with it."""
    with study.writing():
        study.insert("history", [_ENTRIES.row(entry)])
        number = study.value("select max(id) from history")
        study.write_each(
            "insert into replaced (change, kind, key, person, old, new) values (?, ?, ?, ?, ?, ?)",
            [
                (number, each.kind, to_json(each.key), each.person, to_json(each.old), to_json(each.new))
                for each in changed
                if each.old is not None
            ],
        )


def set_moves(study: Study, at: str, moves: Sequence[Move]) -> None:
    """For an entry that was made before long work, so that it stands even if the work is cut off."""
    study.write("update history set moves = ? where at = ?", to_json([asdict(each) for each in moves]), at)


def mark_late(study: Study, first_response: str) -> None:
    study.write("update history set is_late = 1 where at > ? and kind != 'merge'", first_response)


def replaced_rows(study: Study, only: int | None = None, most: int = -1) -> dict[int, list[RowChange]]:
    """By the entry's place in `entries`."""
    found = defaultdict(list)
    for row in study.table("replaced", "change = coalesce(? + 1, change) order by rowid limit ?", only, most):
        key, old, new = (json.loads(row[name]) for name in ("key", "old", "new"))
        found[row["change"] - 1].append(RowChange(row["kind"], tuple(key), old, new, row["person"]))
    return found


def has_responses(study: Study) -> bool:
    """Whether a subject outside a pilot has finished an item, or an annotator a clip."""
    sql = f"""
        select exists (
            select 1 from attempts join assignments on assignment = assignments.id
            where outcome is not null and subject not in ({PILOTS})
        )
            or exists (select 1 from note_changes where origin = 'annotator' and status = 'done')"""
    return bool(study.value(sql))
