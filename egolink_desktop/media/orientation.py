"""This module turns and mirrors a stored frame, so that it stands as it was filmed."""

import struct
from dataclasses import dataclass
from typing import Any, Self, cast

import av
import numpy as np
from av.sidedata.sidedata import SideDataContainer, Type
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Orientation:
    """This is one of the eight orientations that a display matrix can ask for. Rows and columns are swapped first."""

    swapped: bool = False
    mirrored: bool = False
    upside_down: bool = False

    @classmethod
    def of(cls, frame: av.VideoFrame) -> Self:
        # `frame.side_data` makes a cycle, which would keep every frame alive until the collector runs.
        matrix = cast(Any, SideDataContainer)(frame).get(Type.DISPLAYMATRIX)
        if matrix is None:
            return cls()
        x_from_x, y_from_x, _, x_from_y, y_from_y = struct.unpack_from("5i", matrix)
        if abs(y_from_x) > abs(x_from_x):
            return cls(True, x_from_y < 0, y_from_x < 0)
        return cls(False, x_from_x < 0, y_from_y < 0)

    def applied(self, pixels: Pixels) -> Pixels:
        if self == Orientation():
            return np.ascontiguousarray(pixels)
        import cv2

        if self.swapped:
            pixels = cast(Pixels, cv2.transpose(pixels))
        if self.mirrored or self.upside_down:
            pixels = cast(Pixels, cv2.flip(pixels, -self.mirrored if self.upside_down else 1))
        return pixels
