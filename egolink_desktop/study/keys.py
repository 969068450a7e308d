"""Answer keys. They are kept apart from items, and in versions."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from egolink_desktop.model.benchmarks import is_task
from egolink_desktop.model.items import Call, ItemId, QuestionKey, TaskKey
from egolink_desktop.study.file import Study, now, to_json

Origin = Literal["import", "correction"]


def _latest(study: Study, origin: Origin | None = None) -> dict[ItemId, str]:
    sql = "select benchmark, item, value from keys where origin = coalesce(?, origin) order by version"
    return {(benchmark, item): value for benchmark, item, value in study.rows(sql, origin)}


def question_keys(study: Study, origin: Origin | None = None) -> dict[ItemId, QuestionKey]:
    return {item: json.loads(value) for item, value in _latest(study, origin).items() if not is_task(item[0])}


def task_keys(study: Study) -> dict[str, TaskKey]:
    stored = {
        item: json.loads(value) for (benchmark, item), value in _latest(study).items() if is_task(benchmark)
    }
    return {
        item: TaskKey(tuple(Call(**call) for call in key["calls"]), key["analysis"], tuple(key["seen"]))
        for item, key in stored.items()
    }


def _plain(key: QuestionKey | TaskKey) -> Any:
    return vars(key) | {"calls": [vars(call) for call in key.calls]} if isinstance(key, TaskKey) else key


def add_keys(study: Study, keys: Mapping[ItemId, QuestionKey | TaskKey], origin: Origin = "import") -> int:
    """Adds a version of each key that is new, and returns how many of those replace an earlier one.

    An import is compared with the last import, so that reading a file again does not undo a correction.
    """
    before = _latest(study, "import" if origin == "import" else None)
    versions = {
        (benchmark, item): version
        for benchmark, item, version in study.rows(
            "select benchmark, item, max(version) from keys group by 1, 2"
        )
    }
    changed = {
        item: value for item, key in keys.items() if (value := to_json(_plain(key))) != before.get(item)
    }
    at = now()
    study.insert(
        "keys",
        (
            {"benchmark": item[0], "item": item[1], "version": versions.get(item, 0) + 1, "value": value}
            | {"origin": origin, "at": at}
            for item, value in changed.items()
        ),
    )
    return len(changed.keys() & versions.keys())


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
