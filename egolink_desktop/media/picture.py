"""This module keeps a decoded frame in its compact form until it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import av

from egolink_desktop.media.colour import Layout, converted
from egolink_desktop.media.orientation import Orientation, Pixels

Room = tuple[int, int]  # the width and height, in the screen's own pixels, that a picture is shown in


def scale_to_fit(size: Sequence[int], room: Sequence[int]) -> float:
    """Return the scale at which a picture fits the room. It is never enlarged before it is painted."""
    return min(1, room[0] / size[0], room[1] / size[1])


@dataclass(frozen=True)
class Picture:
    """A picture is one frame. Playback, previews and the filmstrip all get their pixels here, so they agree."""

    frame: av.VideoFrame
    orientation: Orientation = field(default_factory=Orientation)
    pixel_aspect: float = 1.0

    @property
    def nbytes(self) -> int:
        return sum(plane.buffer_size for plane in self.frame.planes)

    @property
    def size(self) -> tuple[int, int]:
        """This is the width and height of the picture as it is shown."""
        width, height = round(self.frame.width * self.pixel_aspect), self.frame.height
        return (height, width) if self.orientation.swapped else (width, height)

    def fitted(self, room: Room, *, fine: bool = False) -> Pixels:
        """Return BGRA pixels at the size at which the picture is shown in that room."""
        return self.pixels("bgra", scale_to_fit(self.size, room), fine=fine)

    def pixels(self, layout: Layout = "rgb24", scale: float = 1.0, *, fine: bool = False) -> Pixels:
        """Return the picture upright, with square pixels."""
        width = max(1, round(self.frame.width * self.pixel_aspect * scale))
        height = max(1, round(self.frame.height * scale))
        return self.orientation.applied(converted(self.frame, width, height, layout, fine))

    def jpeg(self, long_side: int, quantiser: str) -> bytes:
        """Return the picture as a JPEG, never enlarged. A lower `quantiser` is finer."""
        pixels = self.pixels("bgra", min(1, long_side / max(self.size)))
        frame = av.VideoFrame.from_ndarray(pixels, format="bgra").reformat(
            format="yuvj420p", dst_colorspace="ITU601", dst_color_range="JPEG", threads=1
        )
        encoder = av.CodecContext.create("mjpeg", "w")
        encoder.width, encoder.height, encoder.pix_fmt = frame.width, frame.height, "yuvj420p"
        encoder.time_base, encoder.thread_count = Fraction(1), 1
        encoder.options = {"qmin": quantiser, "qmax": quantiser, "huffman": "default"}
        return b"".join(map(bytes, encoder.encode(frame)))
