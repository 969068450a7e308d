"""This module stores what was done to the study, in order, and what each change replaced."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from egolink_desktop.model import history
from egolink_desktop.model.history import Act, Entry, Excluded, Merged, Move, Removed, Restored, Withdrew
from egolink_desktop.study import mentions
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.stored import typed_json
from egolink_desktop.study.waves import PILOTS

_ACTS = {each.__name__: each for each in history.KINDS}
_MOVES = typed_json(Sequence[Move])
_ItemFact = Literal["versions", "clips", "keys", "dropped"]
Fact = Literal[_ItemFact, "fingerprints", "excluded", "reserved", "rules", "due", "arrivals", "labels"]


class RowChange(NamedTuple):
    """This is an imported row that was added, changed or removed. Each value fits JSON, or is None if absent."""

    kind: str
    key: tuple[str, ...]
    old: Any
    new: Any
    person: str = ""  # whose work it is, so that a withdrawal finds it


class Earlier(NamedTuple):
    """This is the value, or None, that a fact had until `at`. The history's effects are found from these."""

    at: str
    fact: Fact
    key: Any  # an item, a clip or a code
    value: Any


def add_entry(study: Study, act: Act, reason: str = "", changed: Iterable[RowChange] = ()) -> int:
    """Add an entry, with the old values of `changed`, and return its id."""
    with study.writing():
        facts = vars(act) | {"people": [mentions.token_for(study.db, code) for code in act.people]}
        row = {"at": study.now(), "act": type(act).__name__, "facts": to_json(facts)}
        about = act.people[0] if isinstance(act, Excluded) else ""
        study.insert("history", [row | {"reason": mentions.with_tokens(study.db, reason), "person": about}])
        number = int(study.value("select max(id) from history"))
        sql = "insert into replaced (change, kind, key, person, old, new) values (?, ?, ?, ?, ?, ?)"
        replaced = (each for each in changed if each.old is not None)
        rows = ((number, e.kind, to_json(e.key), e.person, to_json(e.old), to_json(e.new)) for e in replaced)
        study.write_each(sql, rows)
    return number


def _as_written(value: Any, read: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {name: _as_written(each, read) for name, each in value.items()}
    if isinstance(value, list):
        return [_as_written(each, read) for each in value]
    return read(value) if isinstance(value, str) else value


def entries(study: Study) -> list[Entry]:
    sql = f"""
        select min(finished), min(arrived) from (
            select finished, arrived from answers
                where role = 'subject' and outcome is not null and who not in ({PILOTS})
            union all select at, coalesce(arrived, at) from note_changes where origin = 'annotator' and status = 'done'
        )"""
    (given, arrived), read, found = study.rows(sql)[0], mentions.reader(study.db), []
    for row in study.table("history", "true order by id"):
        act = _ACTS[row["act"]](**_as_written(json.loads(row["facts"]), read))
        # A merge is not late on account of the responses that it brings.
        first = arrived if isinstance(act, Merged) else given
        is_late = row["at"] > first if row["is_late"] is None and first else row["is_late"]
        moves: Any = _MOVES.read(row["moves"])
        can_be_replayed = row["is_late"] is None and not isinstance(act, Removed | Withdrew | Restored)
        reason = read(row["reason"])
        found.append(Entry(row["id"], row["at"], act, reason, bool(is_late), moves, can_be_replayed))
    return found


def replaced_rows(study: Study, only: int | None = None, most: int = -1) -> dict[int, list[RowChange]]:
    """Return the rows that changes replaced, by the id of their entry."""
    found = defaultdict(list)
    for row in study.table("replaced", "change = coalesce(?, change) order by rowid limit ?", only, most):
        key, old, new = (json.loads(row[name]) for name in ("key", "old", "new"))
        found[row["change"]].append(RowChange(row["kind"], tuple(key), old, new, row["person"]))
    return found


def note_earlier(study: Study, fact: Fact, values: Mapping[Any, object]) -> None:
    """Keep the values that are about to change."""
    rows = [(study.now(), fact, to_json(key), to_json(value)) for key, value in values.items()]
    study.write_each("insert into earlier (at, fact, key, value) values (?, ?, ?, ?)", rows)


def earlier_values(study: Study) -> list[Earlier]:
    """Return every value that `note_earlier` kept, oldest first."""
    return [
        Earlier(at, fact, tuple(key) if isinstance(key, list) else key, json.loads(value))
        for at, fact, stored, value in study.rows("select at, fact, key, value from earlier order by rowid")
        for key in [json.loads(stored)]
    ]
