"""Organizers' edits to the scripted customer's steps."""

from collections.abc import Sequence

from egolink_desktop.study.file import Study

_PREFIX = "script/"


def get_script(study: Study, task: str) -> tuple[str, ...]:
    """Empty for a task whose script was never edited."""
    return tuple(study.setting(_PREFIX + task, ()))


def set_script(study: Study, task: str, steps: Sequence[str]) -> None:
    study.set_setting(_PREFIX + task, list(steps))


def reset_script(study: Study, task: str) -> None:
    study.write("delete from settings where name = ?", _PREFIX + task)


def edited_tasks(study: Study) -> set[str]:
    found = study.rows("select name from settings where name like ?", _PREFIX + "%")
    return {name.removeprefix(_PREFIX) for (name,) in found}
