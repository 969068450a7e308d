"""This module holds the boxes that annotators draw round people, to show whom a description means."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from egolink_desktop.model.errors import UserError

_SAME_MOMENT = 2.0  # seconds; further apart, the camera or the person may have moved


class Box(NamedTuple):
    """A box marks a person in a frame. Its edges are fractions of the picture, as that is shown upright."""

    person: str
    clip: str  # the one that it was drawn on, which may be an earlier one of the same video
    time: float
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def overlap(self, other: "Box") -> float | None:
        """Return two boxes' IoU, or None if they were drawn too far apart in time to say anything."""
        if self.clip != other.clip or abs(self.time - other.time) > _SAME_MOMENT:
            return None
        across = min(self.right, other.right) - max(self.left, other.left)
        shared = max(0, across) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))
        return shared / (self.area + other.area - shared)


def _rounded(value: str | float) -> str | float:
    return value if isinstance(value, str) else round(float(value), 4)


def boxes_text(boxes: Iterable[Box]) -> str:
    """Return boxes as they are stored and exported. The same boxes always give the same text."""
    listed = [{name: _rounded(value) for name, value in box._asdict().items()} for box in sorted(boxes)]
    return json.dumps(listed, ensure_ascii=False) if listed else ""


def read_boxes(text: str) -> dict[str, Box]:
    try:
        boxes = [Box(**each) for each in json.loads(text or "[]")]
        if all(
            isinstance(box.person, str)
            and isinstance(box.clip, str)
            and 0 <= box.time < 1e7
            and 0 <= box.left < box.right <= 1
            and 0 <= box.top < box.bottom <= 1
            for box in boxes
        ):
            return {box.person: box for box in boxes}
    except (ValueError, TypeError, RecursionError):
        pass
    raise UserError("the boxes cell is not as it was exported; put it back, or empty it")
