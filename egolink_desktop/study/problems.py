"""This module stores what the last check in the window found."""

from collections.abc import Iterable, Sequence

from egolink_desktop.model.items import ItemId
from egolink_desktop.model.problems import Problem
from egolink_desktop.study.file import Study
from egolink_desktop.study.stored import MESSAGE, Stored

_PROBLEMS = Stored(Problem, message=MESSAGE)


def stored_problems(study: Study, item: ItemId) -> list[Problem]:
    """Return an item's problems, or with an empty benchmark, a clip's."""
    return _PROBLEMS.select(study, "problems", "benchmark = ? and item = ? order by rowid", *item)


def problem_kinds(study: Study) -> Sequence[tuple[str, str, str]]:
    return study.rows("select distinct kind, benchmark, item from problems")


def store_problems(study: Study, problems: Iterable[Problem], of_item: ItemId | None = None) -> None:
    """Store problems in place of all earlier ones, or of that item's."""
    where = "benchmark = ? and item = ?" if of_item else "true"
    with study.writing():
        study.write(f"delete from problems where {where}", *of_item or ())
        study.insert("problems", map(_PROBLEMS.row, problems))


def problem_count(study: Study) -> int:
    return int(study.value("select count(*) from problems"))
