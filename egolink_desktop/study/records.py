"""Everything that subjects were given and did, finished or not."""

from collections.abc import Sequence
from typing import Any

from egolink_desktop.model.work import Assignment
from egolink_desktop.study.file import Study

EVENT_COLUMNS = (
    *("subject", "benchmark", "id", "condition", "kind", "station", "attempt"),
    *("number", "at", "seconds", "event", "data"),
)


def ever_given(study: Study) -> list[Assignment]:
    """It includes what a drop-out left undone, even after that was dealt to someone else."""
    sql = "select id, subject, benchmark, item, condition, kind from assignments"
    return [Assignment(*found) for found in study.rows(sql)]


def event_rows(study: Study) -> Sequence[Any]:
    """In the order of `EVENT_COLUMNS`. The data is JSON."""
    return study.rows("""
        select subject, benchmark, item, condition, assignments.kind, station, attempt,
            number, at, events.seconds, events.kind, data
        from events join attempts on attempt = attempts.id join assignments on assignment = assignments.id
        order by subject, started, attempt, number""")
