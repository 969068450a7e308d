"""Answer keys. They are kept apart from items, and in versions."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from typing import Any, Literal

from egolink_desktop.model.benchmarks import TRACK2
from egolink_desktop.model.items import Call, ItemId, QuestionKey, TaskKey
from egolink_desktop.study.file import Study, now, to_json

Origin = Literal["import", "correction"]
OUTRANKED = "outranked"  # the reason of an imported version that never counted, since a correction stood


def _latest(study: Study, origin: Origin | None, *, of_tasks: bool) -> list[tuple[str, str, str]]:
    sql = f"""
        select benchmark, item, value, max(version) from keys
        where benchmark {"=" if of_tasks else "!="} ? and origin = coalesce(?, origin) group by 1, 2"""
    # "null" is a key that was taken away.
    return [found[:3] for found in study.rows(sql, TRACK2.name, origin) if found[2] != "null"]


def question_keys(study: Study, origin: Origin | None = None) -> dict[ItemId, QuestionKey]:
    read = cache(json.loads)
    return {
        (benchmark, item): read(value) for benchmark, item, value in _latest(study, origin, of_tasks=False)
    }


def task_key_of(plain: Mapping[str, Any]) -> TaskKey:
    return TaskKey(tuple(Call(**call) for call in plain["calls"]), plain["analysis"], tuple(plain["seen"]))


def task_keys(study: Study, origin: Origin | None = None) -> dict[str, TaskKey]:
    return {item: task_key_of(json.loads(value)) for _, item, value in _latest(study, origin, of_tasks=True)}


def plain_key(key: QuestionKey | TaskKey | None) -> Any:
    if isinstance(key, TaskKey):
        return {"calls": [vars(call) for call in key.calls], "analysis": key.analysis, "seen": list(key.seen)}
    return key


def corrections(study: Study) -> dict[ItemId, str]:
    """The items whose present key is the organizer's, with the reasons."""
    last = {
        (row["benchmark"], row["item"]): row
        for row in study.table("keys", "version > 1 or origin != 'import' order by version")
    }
    return {item: row["reason"] for item, row in last.items() if row["origin"] == "correction"}


def add_keys(
    study: Study,
    keys: Mapping[ItemId, QuestionKey | TaskKey | None],
    origin: Origin = "import",
    reason: str = "",
) -> None:
    """Adds a version of each. None takes the key away."""
    sql = """
        insert into keys (benchmark, item, version, value, origin, at, reason)
        select :benchmark, :item, coalesce(max(version), 0) + 1, :value, :origin, :at, :reason
        from keys where benchmark = :benchmark and item = :item"""
    shared = {"origin": origin, "at": now(), "reason": reason}
    study.write_each(
        sql,
        (
            shared | {"benchmark": item[0], "item": item[1], "value": to_json(plain_key(key))}
            for item, key in keys.items()
        ),
    )


@dataclass(frozen=True)
class KeyChange:
    item: ItemId
    at: str
    origin: Origin
    reason: str
    old: Any  # as `plain_key` gives them
    new: Any


def key_changes(study: Study) -> list[KeyChange]:
    """Each time that an item's key became another, oldest first."""
    changed = (
        "(benchmark, item) in (select benchmark, item from keys where version > 1) order by benchmark, "
        "item, version"
    )
    found = []
    for item, rows in groupby(study.table("keys", changed), lambda row: (row["benchmark"], row["item"])):
        held = [row for row in rows if row["reason"] != OUTRANKED]
        found += [
            KeyChange(
                item,
                new["at"],
                new["origin"],
                new["reason"],
                json.loads(old["value"]),
                json.loads(new["value"]),
            )
            for old, new in pairwise(held)
            if old["value"] != new["value"]
        ]
    return sorted(found, key=lambda each: each.at)


def dropped_items(study: Study) -> dict[ItemId, str]:
    """Items that the organizer has taken out of the scores, with the reasons."""
    return {
        (benchmark, item): why
        for benchmark, item, why in study.rows("select benchmark, item, reason from dropped")
    }


def drop_item(study: Study, item: ItemId, reason: str) -> None:
    study.insert(
        "dropped", [{"benchmark": item[0], "item": item[1], "reason": reason, "at": now()}], replace=True
    )


def restore_item(study: Study, item: ItemId) -> None:
    study.write("delete from dropped where benchmark = ? and item = ?", *item)


def key_of(study: Study, item: ItemId, origin: Origin | None = None) -> Any:
    """As `plain_key` gives it."""
    sql = (
        "select value from keys where benchmark = ? and item = ? and origin = coalesce(?, origin) order "
        "by version desc"
    )
    return json.loads(study.value(sql, *item, origin) or "null")


def forget_changes_since(study: Study, at: str) -> bool:
    """Returns whether there were any. For a transaction that is undone."""
    before = study.db.conn.total_changes
    study.write("delete from keys where version > 1 and at > ?", at)
    study.write("delete from dropped where at > ?", at)
    return bool(study.db.conn.total_changes > before)
