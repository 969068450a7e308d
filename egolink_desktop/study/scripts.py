"""Organizers' edits to the scripted customer's steps."""

import json
from collections.abc import Sequence

from egolink_desktop.study.file import Study, to_json

_PREFIX = "script/"


def get_script(study: Study, task: str) -> tuple[str, ...]:
    """Empty for a task whose script was never edited."""
    return tuple(json.loads(study.value("select value from settings where name = ?", _PREFIX + task) or "[]"))


def set_script(study: Study, task: str, steps: Sequence[str]) -> None:
    study.insert("settings", [{"name": _PREFIX + task, "value": to_json(steps)}], replace=True)


def reset_script(study: Study, task: str) -> None:
    study.write("delete from settings where name = ?", _PREFIX + task)


def edited_tasks(study: Study) -> set[str]:
    found = study.rows("select name from settings where name like ?", _PREFIX + "%")
    return {name.removeprefix(_PREFIX) for (name,) in found}
