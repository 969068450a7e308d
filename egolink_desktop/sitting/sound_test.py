"""Whether the subject can hear: they count some beeps."""

import random

from egolink_desktop.sitting.steps import Refused

COUNTS = range(1, 7)
_TRIES = 3  # more would let guessing pass


class SoundTest:
    """`outcome` is what will be recorded if the subject goes on: "passed", "failed", "no_device", or None so far."""

    def __init__(self) -> None:
        self.misses = self.beeps = 0
        self.outcome: str | None = None

    @property
    def may_retry(self) -> bool:
        return self.misses < _TRIES

    def begin(self, *, has_device: bool) -> None:
        if not self.may_retry:
            raise Refused("There are no tries left.")
        self.beeps, self.outcome = random.choice(COUNTS[1:]), None if has_device else "no_device"

    def answer(self, count: int | None) -> None:
        """None is for someone who hears nothing."""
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
