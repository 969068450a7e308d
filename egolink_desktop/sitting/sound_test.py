"""This module runs the sound check, in which the subject counts some beeps."""

import random

from egolink_desktop.sitting.steps import Refused, Step

COUNTS = range(1, 7)
_TRIES = 3  # more would let guessing pass


class SoundTest(Step):
    def __init__(self) -> None:
        self.misses = self.beeps = 0
        self.outcome: str | None = None  # "passed", "failed" or "no_device"; recorded if the subject goes on

    @property
    def may_retry(self) -> bool:
        return self.misses < _TRIES

    def begin(self, *, has_device: bool) -> None:
        if not self.may_retry:
            raise Refused("There are no tries left.")
        self.beeps = random.choice(COUNTS[1:])
        self.outcome = None if has_device else "no_device"

    def answer(self, count: int | None) -> None:
        """Take the subject's count, which is None if they hear nothing."""
        if self.outcome or not self.beeps:
            raise Refused("That cannot be done now.")
        if count == self.beeps:
            self.outcome = "passed"
            return
        self.misses += count is not None
        if count is not None and self.may_retry:
            self.begin(has_device=True)
        else:
            self.outcome = "failed"
