"""Facts about questions that arrive in a later file than the questions."""

from collections.abc import Mapping

from egolink_desktop.study.file import Study


def set_fact(study: Study, benchmark: str, name: str, by_item: Mapping[str, str]) -> None:
    with study.writing():
        study.db.conn.executemany(
            "update questions set facts = json_set(facts, ?, ?) where benchmark = ? and id = ?",
            [(f"$.{name}", value, benchmark, item) for item, value in by_item.items()],
        )
