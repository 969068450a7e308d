"""This module measures how much of a clip has been played, for a protocol that has it watched first."""

from egolink_desktop.model.events import Watched

# What may go unplayed, so that pausing just short of the end counts: the lesser of the two.
_SPARE_SECONDS = 0.5
_SPARE_SHARE = 0.05


class Viewing:
    """This holds the played stretches of a clip. Seeking and stepping cover nothing, and a replay counts once."""

    def __init__(self, before: Watched | None) -> None:
        """Start from `before`, which is what had been watched of an item that is resumed."""
        self.spans: list[list[float]] = before.spans if before else []
        self.complete: bool = before.complete if before else False

    @property
    def seconds(self) -> float:
        return sum(end - start for start, end in self.spans)

    def add(self, start: float, end: float, duration: float) -> None:
        if self.complete or end <= start:
            return
        merged: list[list[float]] = []
        for first, last in sorted([*self.spans, [round(start, 3), round(end, 3)]]):
            if merged and first <= merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], last)
            else:
                merged.append([first, last])
        self.spans = merged
        self.complete = self.seconds >= duration - min(_SPARE_SECONDS, duration * _SPARE_SHARE)
