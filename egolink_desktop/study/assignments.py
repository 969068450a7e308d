"""Which items each subject is to take."""

from collections.abc import Sequence

from egolink_desktop.model.ids import content_id
from egolink_desktop.model.items import TRACK2
from egolink_desktop.model.work import SOUND_AND_PICTURE, WHOLE_REQUEST, Assignment, Kind
from egolink_desktop.study.file import Study


def assignment(subject: str, benchmark: str, item: str, condition: str, kind: Kind = "scored") -> Assignment:
    """Its id comes from its content, so every computer gives the same assignment the same id."""
    return Assignment(
        content_id(subject, benchmark, item, condition, kind), subject, benchmark, item, condition, kind
    )


def add_assignments(study: Study, assignments: Sequence[Assignment]) -> None:
    study.insert("assignments", map(vars, assignments))


def queue(study: Study, subject: str) -> list[Assignment]:
    """A subject's items in order. In a study where nothing was assigned, that is every item."""
    questions = study.rows("select benchmark, id from questions order by benchmark desc, rowid")
    tasks = study.rows("select id from tasks order by rowid")
    return [
        *(assignment(subject, benchmark, item, SOUND_AND_PICTURE) for benchmark, item in questions),
        *(assignment(subject, TRACK2, item, WHOLE_REQUEST) for (item,) in tasks),
    ]
