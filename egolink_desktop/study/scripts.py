"""This module stores organizers' edits to the scripted customer's steps."""

import json
from collections.abc import Sequence

from egolink_desktop.study.file import Study, to_json


def get_script(study: Study, task: str) -> tuple[str, ...]:
    return tuple(json.loads(study.value("select steps from scripts where task = ?", task) or "[]"))


def set_script(study: Study, task: str, steps: Sequence[str]) -> None:
    study.insert("scripts", [{"task": task, "steps": to_json(steps)}], replace=True)


def reset_script(study: Study, task: str) -> None:
    study.write("delete from scripts where task = ?", task)


def edited_tasks(study: Study) -> set[str]:
    return set(study.column("select task from scripts"))
