"""Whole rows, for moving them between a study and its stations."""

from typing import Any

from egolink_desktop.study.file import Study

Row = dict[str, Any]


def rows_of(study: Study, source: str, where: str = "true", *values: object) -> list[Row]:
    names = [name for (name,) in study.rows("select name from pragma_table_info(?)", source)]
    found = study.rows(f"select * from {source} where {where}", *values)
    return [dict(zip(names, each, strict=True)) for each in found]
