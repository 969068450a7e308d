"""One open response or episode: its clock, and the writing of its events."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace

from egolink_desktop.model.work import Assignment, Event, Outcome
from egolink_desktop.study import attempts
from egolink_desktop.study.file import Study


def shuffled_order(study: Study, given: Assignment, choices: int) -> list[int]:
    """Seeded, so that a subject meets the same order on any computer."""
    return random.Random(f"{study.setting('study_id')}/{given.id}").sample(range(choices), choices)


class Recorder:
    """The clock runs only while the item is on screen, and resumes from the last time that was stored."""

    def __init__(
        self, study: Study, given: Assignment, order: Sequence[int] = (), limit: float | None = None
    ) -> None:
        self._study, self._limit = study, limit
        self.attempt = attempts.begin(study, given, order)
        self.events = attempts.events_of(study, self.attempt)
        self._banked = max(self.events[-1].seconds if self.events else 0.0, self.attempt.seconds or 0.0)
        self._since: float | None = time.monotonic()

    @property
    def seconds(self) -> float:
        seconds = round(self._banked + (0 if self._since is None else time.monotonic() - self._since), 3)
        return seconds if self._limit is None else min(seconds, self._limit)

    @property
    def seconds_left(self) -> float | None:
        return None if self._limit is None else self._limit - self.seconds

    def last(self, kind: str) -> Event | None:
        return next((event for event in reversed(self.events) if event.kind == kind), None)

    def save_clock(self) -> None:
        attempts.save_clock(self._study, self.attempt, self.seconds)

    def rate(self, confidence: int | None) -> None:
        attempts.rate(self._study, self.attempt, confidence)

    def flag(self, reason: str | None) -> None:
        attempts.flag(self._study, self.attempt, reason)
        self.attempt = replace(self.attempt, flag=reason)

    def pause(self) -> None:
        self._banked, self._since = self.seconds, None

    def resume(self) -> None:
        if self._since is None:
            self._since = time.monotonic()

    def record(self, events: Sequence[Event]) -> None:
        timed = [replace(event, seconds=self.seconds) for event in events]
        attempts.record(self._study, self.attempt, timed)
        self.events += timed

    def note(self, kind: str, **data: object) -> None:
        self.record([Event(kind, data)])

    def finish(self, outcome: Outcome, choice: int | None = None) -> None:
        attempts.finish(self._study, self.attempt, outcome, self.seconds, choice)
