"""This module follows a drag, and gives the segment as it would be if the button were let go now."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from egolink_desktop.model.segments import Segment
from egolink_desktop.ui.timeline.scale import FrameEdges
from egolink_desktop.ui.timeline.segment_lane import Handle, SegmentLane


@dataclass
class Drag:
    original: Segment
    handle: Handle | None  # None draws a new segment
    pressed_at: float  # seconds
    edges: FrameEdges
    snap_times: NDArray[np.float64]  # the times that attract an edge
    result: Segment | None = None  # None until the pointer has really moved
    snapped_to: float | None = None  # the one of them that holds the moving edge

    def _snap_shift(self, reach: float, *times: float) -> float:
        """Return the shift that puts one of `times` on the nearest snap time, or 0 if none is in reach."""
        self.snapped_to = None
        if not len(self.snap_times):
            return 0.0
        gaps = self.snap_times[:, None] - np.array(times)
        target, time = np.unravel_index(np.abs(gaps).argmin(), gaps.shape)
        if abs(gaps[target, time]) >= reach:
            return 0.0
        self.snapped_to = float(self.snap_times[target])
        return float(gaps[target, time])

    def follow(
        self, seconds: float, lane: SegmentLane | None, reach: float, *, sideways: bool
    ) -> float | None:
        """Follow the pointer, and return the time of the frame at the edge that is moving."""
        shift = seconds - self.pressed_at
        start, end = self.original.start + shift, self.original.end + shift
        match self.handle:
            case "start":
                self.result = self.edges.with_start(self.original, start + self._snap_shift(reach, start))
                return self.result.start
            case "end":
                self.result = self.edges.with_end(self.original, end + self._snap_shift(reach, end))
                return self.edges.snap(self.result.end, -1)
            case "body":
                person = (lane or self.result or self.original).person
                # A hand that slips a little on the way to another lane must not change the times.
                moved = self.original
                if sideways:
                    moved = self.edges.moved(moved, shift + self._snap_shift(reach, start, end))
                self.result = replace(moved, person=person)
                return moved.start if sideways else None
            case None:
                anchor = self.pressed_at + self._snap_shift(reach, self.pressed_at)
                start, end = self.edges.between(anchor, seconds + self._snap_shift(reach, seconds))
                self.result = replace(self.original, start=start, end=end)
                return start if shift < 0 else self.edges.snap(end, -1)
