"""Subjects' responses and episodes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any

from egolink_desktop.model.items import ItemId
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.work import Assignment, Attempt, Event, Outcome
from egolink_desktop.study.assignments import ASSIGNMENTS, COUNTABLE
from egolink_desktop.study.file import Study, new_id, now
from egolink_desktop.study.people import refuse_withdrawn
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.stored import FLAG, JSON, LIST, Codec, Stored
from egolink_desktop.study.terms import item_prints, keep_terms
from egolink_desktop.study.waves import PILOTS, wave_ids

_JOINED = "attempts join assignments on assignment = assignments.id"


_ATTEMPTS = Stored(
    Attempt,
    {"order": "shown_order"},
    order=LIST._replace(read=lru_cache(maxsize=256)(LIST.read)),
    misdated=FLAG,
    assignment=Codec(lambda given: given.id, str),
)
_EVENTS = Stored(Event, data=JSON)


def _select(study: Study, where: str, *values: object) -> list[Attempt]:
    sql = f"""
        select {_ATTEMPTS.columns("attempts")}, {ASSIGNMENTS.columns("assignments")}
        from {_JOINED} where {where}"""
    own = _ATTEMPTS.width
    found = [
        _ATTEMPTS.read(row[:own], assignment=Assignment._make(row[own:])) for row in study.rows(sql, *values)
    ]
    return sorted(found, key=attrgetter("misdated", "started", "id"))


def finished_attempts(study: Study) -> list[Attempt]:
    return _select(study, COUNTABLE)


def set_aside_attempts(study: Study) -> list[Attempt]:
    return _select(study, "outcome is not null and set_aside is not null")


def imported_attempts(study: Study) -> list[Attempt]:
    """They were not timed."""
    return _select(study, "outcome is not null and attempts.seconds is null")


def without_clip(study: Study) -> set[str]:
    """The attempts in which the clip could not be opened, and never played after all."""
    sql = "select attempt from events where kind = 'media_failed' except select attempt from events where kind = 'play'"
    return {attempt for (attempt,) in study.rows(sql)}


def delete_attempts(study: Study, gone: Iterable[str]) -> None:
    study.write_each("delete from attempts where id = ?", [(attempt,) for attempt in gone])


def forget_assignments(study: Study, gone: Iterable[str]) -> None:
    """Those of them that only a removed import had brought."""
    sql = "delete from assignments where id = ? and position is null and id not in (select assignment from attempts)"
    study.write_each(sql, [(each,) for each in gone])


def finished_assignments(study: Study, subject: str) -> set[str]:
    sql = f"select assignment from {_JOINED} where subject = ? and {COUNTABLE}"
    return {assignment for (assignment,) in study.rows(sql, subject)}


def is_finished(study: Study, assignment: Assignment) -> bool:
    sql = f"select count(*) from attempts where assignment = ? and {COUNTABLE}"
    return bool(study.value(sql, assignment.id))


def add_attempts(study: Study, attempts: Sequence[Attempt]) -> None:
    with study.writing():
        for subject in {attempt.assignment.subject for attempt in attempts}:
            refuse_withdrawn(study, subject)
        # One that was not dealt, but met in an open study or imported, gets no position in a queue.
        study.insert("assignments", (ASSIGNMENTS.row(attempt.assignment) for attempt in attempts))
        study.insert("attempts", map(_ATTEMPTS.row, attempts))


def begin(
    study: Study,
    assignment: Assignment,
    order: Sequence[int] = (),
    protocol: Protocol | None = None,
    clip_print: str | None = None,
) -> Attempt:
    """The attempt that was left open, or else a new one with its choices in `order`, on the present terms."""
    with study.writing():
        if left_open := _select(
            study, "assignment = ? and outcome is null and set_aside is null", assignment.id
        ):
            return left_open[0]
        attempt = Attempt(
            new_id(),
            assignment,
            now(),
            tuple(order),
            station=study.settings.station,
            protocol=keep_terms(study, protocol or get_protocol(study)),
            deal=wave_ids(study).get(assignment.subject, ""),
            item_print=item_prints(study, assignment.item_id).get(assignment.item_id),
            clip_print=clip_print,
        )
        add_attempts(study, [attempt])
    return attempt


def record(study: Study, attempt: Attempt, events: Iterable[Event]) -> None:
    at = now()
    with study.writing():
        refuse_withdrawn(study, attempt.assignment.subject)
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
    refuse_withdrawn(study, attempt.assignment.subject)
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
    own = f"attempt in (select attempts.id from {_JOINED} where benchmark = ?)" if benchmark else "? is null"
    sql = f"select attempt, {_EVENTS.columns('events')} from events where {own} order by attempt, number"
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


def seconds_worked(study: Study) -> dict[str, float]:
    """By subject: their items' clocks, and the time that they spent on the pages before items."""
    sql = f"""
        select subject, total(seconds) from (
            select subject, attempts.seconds from {_JOINED}
            union all select subject, cast(value as real) from milestones where name = 'reading'
        ) group by subject"""
    return dict(study.rows(sql))


def attempts_at(study: Study, wanted: Sequence[ItemId]) -> list[Attempt]:
    """The finished ones."""
    return _select(
        study,
        f"{COUNTABLE} and (benchmark, item) in (values {', '.join(['(?, ?)'] * len(wanted))})",
        *chain(*wanted),
    )


def last_response_at(study: Study) -> str:
    return str(study.value("select coalesce(max(finished), '') from attempts"))


def pilot_paces(study: Study) -> dict[str, tuple[int, float]]:
    """By benchmark: how many scored items pilot subjects were timed on, and their mean seconds."""
    sql = f"""
        select benchmark, count(attempts.seconds), avg(attempts.seconds) from {_JOINED}
        where subject in ({PILOTS}) and kind = 'scored' and outcome in ('done', 'timed_out')
            and attempts.seconds is not null group by 1"""
    return {benchmark: (count, mean) for benchmark, count, mean in study.rows(sql)}


def count_finished(study: Study) -> int:
    return int(study.value("select count(*) from attempts where outcome is not null and set_aside is null"))
