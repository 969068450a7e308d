"""A drag in progress: the segment as it would be if the button were let go now."""

from dataclasses import dataclass, replace

from egolink_desktop.model.segments import Segment
from egolink_desktop.ui.timeline.scale import FrameEdges
from egolink_desktop.ui.timeline.segment_lane import Part, SegmentLane


@dataclass
class Drag:
    original: Segment
    part: Part | None  # None draws a new segment
    lane: SegmentLane
    pressed_at: float  # seconds
    edges: FrameEdges
    result: Segment | None = None  # None until the pointer has really moved

    def follow(self, seconds: float, lane: SegmentLane | None, *, sideways: bool) -> float | None:
        """Follows the pointer, and returns the time of the frame at the edge that is moving."""
        shift = seconds - self.pressed_at
        match self.part:
            case "start":
                self.result = self.edges.with_start(self.original, self.original.start + shift)
                return self.result.start
            case "end":
                self.result = self.edges.with_end(self.original, self.original.end + shift)
                return self.edges.snap(self.result.end, -1)
            case "body":
                self.lane = lane or self.lane
                # A hand that slips a little on the way to another lane must not change the times.
                moved = self.edges.moved(self.original, shift) if sideways else self.original
                self.result = replace(moved, person=self.lane.person)
                return moved.start if sideways else None
            case None:
                start, end = self.edges.between(self.pressed_at, seconds)
                self.result = replace(self.original, start=start, end=end)
                return start if shift < 0 else self.edges.snap(end, -1)
