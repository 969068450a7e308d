"""Whole rows, for moving them between a study and its stations."""

from typing import Any

from egolink_desktop.study.file import Study

Row = dict[str, Any]


def rows_of(study: Study, source: str, where: str = "true", *values: object) -> list[Row]:
    return study.records(f"select * from {source} where {where}", *values)
