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
    """The clock runs only while the item is on screen, and resumes from the last thing recorded."""

    def __init__(self, study: Study, given: Assignment, order: Sequence[int] = ()) -> None:
        self._study = study
        self.attempt = attempts.begin(study, given, order)
        self.events = attempts.events_of(study, self.attempt)
        self._banked = self.events[-1].seconds if self.events else 0.0
        self._since: float | None = time.monotonic()

    @property
    def seconds(self) -> float:
        return round(self._banked + (0 if self._since is None else time.monotonic() - self._since), 3)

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
