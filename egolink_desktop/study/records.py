"""Everything that subjects did, finished or not."""

from collections.abc import Sequence
from typing import Any

from egolink_desktop.study.file import Study

EVENT_COLUMNS = (
    *("subject", "benchmark", "id", "condition", "kind", "station", "attempt"),
    *("number", "at", "seconds", "event", "data"),
)


def event_rows(study: Study) -> Sequence[Any]:
    """In the order of `EVENT_COLUMNS`. The data is JSON."""
    return study.rows("""
        select subject, benchmark, item, condition, assignments.kind, station, attempt,
            number, at, events.seconds, events.kind, data
        from events join attempts on attempt = attempts.id join assignments on assignment = assignments.id
        order by subject, started, attempt, number""")
