"""A decoded frame, kept in its compact form until it is shown."""

import threading
from dataclasses import dataclass
from typing import Literal, cast

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.reformatter = VideoReformatter()


_per_thread = _PerThread()


@dataclass(frozen=True)
class Picture:
    frame: av.VideoFrame
    turns: int = 0  # quarter turns anticlockwise that set it upright
    pixel_aspect: float = 1.0

    @property
    def bytes(self) -> int:
        return sum(plane.buffer_size for plane in self.frame.planes)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height as shown."""
        width, height = round(self.frame.width * self.pixel_aspect), self.frame.height
        return (height, width) if self.turns % 2 else (width, height)

    def pixels(self, layout: Literal["rgb24", "bgra"] = "rgb24", scale: float = 1.0) -> Pixels:
        """Upright, with square pixels."""
        converted = _per_thread.reformatter.reformat(
            self.frame,
            width=max(1, round(self.frame.width * self.pixel_aspect * scale)),
            height=max(1, round(self.frame.height * scale)),
            format=layout,
            interpolation="AREA" if scale < 1 else "BILINEAR",
            threads=1,
        ).to_ndarray()
        if self.turns:
            import cv2

            turn = (cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)[self.turns - 1]
            return cast(Pixels, cv2.rotate(converted, turn))
        return cast(Pixels, np.ascontiguousarray(converted))
