"""This module says when each frame of a clip is on screen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# A frame's time that was rounded down to the millisecond still means that frame.
_ROUNDING = 0.00051


@dataclass(frozen=True, eq=False)
class FrameIndex:
    times: NDArray[np.float64]  # the frames' own timestamps, in seconds from the first
    duration: float  # the end of the last frame

    def __len__(self) -> int:
        return len(self.times)

    def frame_at(self, seconds: float) -> int:
        """Return the frame on screen at a time; outside the clip, the first or the last."""
        return max(0, int(np.searchsorted(self.times, seconds + _ROUNDING, side="right")) - 1)

    def time_of(self, frame: int) -> float:
        """Return when a frame begins. The one after the last begins at the clip's end."""
        return self.duration if frame >= len(self) else float(self.times[max(0, frame)])
