"""Which items each subject is to take."""

from collections.abc import Sequence

from egolink_desktop.model.ids import content_id
from egolink_desktop.model.items import TRACK2
from egolink_desktop.model.protocol import TaskDesign
from egolink_desktop.model.subsets import TASK_SUBSETS
from egolink_desktop.model.work import SOUND_AND_PICTURE, Assignment, Kind
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol


def assignment(subject: str, benchmark: str, item: str, condition: str, kind: Kind = "scored") -> Assignment:
    """Its id comes from its content, so every computer gives the same assignment the same id."""
    return Assignment(
        content_id(subject, benchmark, item, condition, kind), subject, benchmark, item, condition, kind
    )


def add_assignments(study: Study, assignments: Sequence[Assignment]) -> None:
    study.insert("assignments", map(vars, assignments))


def eligible_tasks(study: Study, design: TaskDesign) -> list[str]:
    subset = TASK_SUBSETS.get(design.subset)
    return [
        item
        for item, flagged in study.rows("select id, flagged from tasks order by rowid")
        if (subset is None or item in subset) and not (flagged and design.leave_out_flagged)
    ]


def queue(study: Study, subject: str) -> list[Assignment]:
    """A subject's items in order. In a study where nothing was assigned, that is every item."""
    design = get_protocol(study).tasks
    questions = study.rows("select benchmark, id from questions order by benchmark desc, rowid")
    offered = [
        *(assignment(subject, benchmark, item, SOUND_AND_PICTURE) for benchmark, item in questions),
        *(assignment(subject, TRACK2, item, design.customers[0]) for item in eligible_tasks(study, design)),
    ]
    # An item that was begun keeps its condition, so that a change of protocol never repeats it.
    sql = "select id, subject, benchmark, item, condition, kind from assignments where subject = ?"
    begun = {(found[2], found[3]): Assignment(*found) for found in study.rows(sql, subject)}
    return [begun.get((given.benchmark, given.item), given) for given in offered]
