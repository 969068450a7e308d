"""Subjects' responses and episodes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from egolink_desktop.model.work import Assignment, Attempt, Event, Outcome
from egolink_desktop.study.assignments import ASSIGNMENTS
from egolink_desktop.study.file import Study, new_id, now
from egolink_desktop.study.stored import JSON, LIST, Codec, Stored

_JOINED = "attempts join assignments on assignment = assignments.id"


_ATTEMPTS = Stored(
    Attempt,
    {"order": "shown_order"},
    order=LIST._replace(read=lru_cache(maxsize=256)(LIST.read)),
    assignment=Codec(lambda given: given.id, str),
)
_EVENTS = Stored(Event, data=JSON)


def _select(study: Study, where: str, *values: object) -> list[Attempt]:
    sql = f"""
        select {_ATTEMPTS.columns("attempts")}, {ASSIGNMENTS.columns("assignments")}
        from {_JOINED} where {where} order by started, attempts.id"""
    own = _ATTEMPTS.width
    return [
        _ATTEMPTS.read(found[:own], assignment=ASSIGNMENTS.read(found[own:]))
        for found in study.rows(sql, *values)
    ]


def finished_attempts(study: Study) -> list[Attempt]:
    return _select(study, "outcome is not null")


def finished_assignments(study: Study, subject: str) -> set[str]:
    sql = f"select assignment from {_JOINED} where subject = ? and outcome is not null"
    return {assignment for (assignment,) in study.rows(sql, subject)}


def is_finished(study: Study, assignment: Assignment) -> bool:
    sql = "select count(*) from attempts where assignment = ? and outcome is not null"
    return bool(study.value(sql, assignment.id))


def add_attempts(study: Study, attempts: Sequence[Attempt]) -> None:
    with study.writing():
        # One that was not dealt, but met in an open study or imported, gets no position in a queue.
        study.insert("assignments", (ASSIGNMENTS.row(attempt.assignment) for attempt in attempts))
        study.insert("attempts", map(_ATTEMPTS.row, attempts))


def begin(study: Study, assignment: Assignment, order: Sequence[int] = ()) -> Attempt:
    """The attempt that was left open, or else a new one with its choices in `order`."""
    if left_open := _select(study, "assignment = ? and outcome is null", assignment.id):
        return left_open[0]
    attempt = Attempt(new_id(), assignment, now(), tuple(order), station=study.settings.station)
    add_attempts(study, [attempt])
    return attempt


def record(study: Study, attempt: Attempt, events: Iterable[Event]) -> None:
    at = now()
    with study.writing():
        last = study.value("select max(number) from events where attempt = ?", attempt.id) or 0
        study.insert(
            "events",
            (
                _EVENTS.row(event) | {"attempt": attempt.id, "number": number, "at": at}
                for number, event in enumerate(events, last + 1)
            ),
        )


def finish(
    study: Study, attempt: Attempt, outcome: Outcome, seconds: float, choice: int | None = None
) -> None:
    """Confidence is in an answer, so it is kept only with one."""
    study.write(
        """update attempts set outcome = ?, finished = ?, seconds = ?, choice = ?,
            confidence = case when ? then confidence end
        where id = ? and outcome is null""",
        *(outcome, now(), seconds, choice, outcome == "done", attempt.id),
    )


def save_clock(study: Study, attempt: Attempt, seconds: float) -> None:
    study.write("update attempts set seconds = ? where id = ? and outcome is null", seconds, attempt.id)


def rate(study: Study, attempt: Attempt, confidence: int | None) -> None:
    study.write("update attempts set confidence = ? where id = ? and outcome is null", confidence, attempt.id)


def flag(study: Study, attempt: Attempt, reason: str | None) -> None:
    """Also after the item has ended, since time may run out while the reason is typed."""
    study.write("update attempts set flag = ? where id = ?", reason, attempt.id)


def events_of(study: Study, attempt: Attempt) -> list[Event]:
    return _EVENTS.select(study, "events", "attempt = ? order by number", attempt.id)


def all_events(study: Study, benchmark: str | None = None) -> dict[str, list[Event]]:
    """By attempt."""
    sql = f"""
        select attempt, {_EVENTS.columns("events")} from {_JOINED} join events on attempt = attempts.id
        where benchmark = coalesce(?, benchmark) order by attempt, number"""
    events = defaultdict(list)
    for attempt, *event in study.rows(sql, benchmark):
        events[attempt].append(_EVENTS.read(event))
    return events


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
