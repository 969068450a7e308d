"""This module gives the only keys that a sitting may read: those of the subject's practice items."""

import json
from typing import Any

from egolink_desktop.model.items import Call, is_usable
from egolink_desktop.model.work import Assignment
from egolink_desktop.study.file import Study


def _key(study: Study, given: Assignment) -> Any:
    sql = """
        select value from assignments join keys using (benchmark, item)
        where assignments.id = ? and kind = 'practice' and stands order by version desc limit 1"""
    return json.loads(study.value(sql, given.id) or "null")


def practice_choice(study: Study, given: Assignment) -> str | None:
    key = _key(study, given)
    return key if isinstance(key, str) and is_usable(key) else None


def practice_calls(study: Study, given: Assignment) -> list[Call] | None:
    key = _key(study, given)
    return None if key is None else [Call(**call) for call in key["calls"]]
