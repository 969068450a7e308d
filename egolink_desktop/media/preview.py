"""This module keeps every frame as a JPEG on disk, at the size at which the player shows it in the frame's place."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from egolink_desktop.media.cache import Cache
from egolink_desktop.media.orientation import Pixels
from egolink_desktop.media.picture import Room, scale_to_fit
from egolink_desktop.media.source import FrameSource
from egolink_desktop.model.clips import Media

# "Sharp" is 40 dB. The margin is for scalers, which differ from one another by about 46.
_LEAST_PSNR = 42
_HALF_COLOUR, _FULL_COLOUR = cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444
_GRADES = (
    (80, _HALF_COLOUR),
    (86, _HALF_COLOUR),
    (90, _HALF_COLOUR),
    (94, _HALF_COLOUR),
    (94, _FULL_COLOUR),
    (100, _FULL_COLOUR),
)
CHUNK = 32  # frames in a file
# A file begins with a table. Its first row has the clip's number of frames and the room; each other, where a JPEG
# ends and its frame's own size.
_TABLE_BYTES = 4 * 3 * (CHUNK + 1)
_NEARBY = 16  # chunks each way in which a stand-in is looked for
Table = NDArray[np.uint32]
_Encoded = tuple[bytes, tuple[int, int]]  # a JPEG, and its frame's own size


def _table(header: bytes) -> Table:
    return np.frombuffer(header, "<u4").reshape(CHUNK + 1, 3)


def _is_enough(size: Sequence[int], made_for: Sequence[int], room: Room) -> bool:
    return (scale_to_fit(size, room) - scale_to_fit(size, made_for)) * max(size) < 0.5


def _jpeg(pixels: Pixels, grade: int) -> tuple[bytes, int]:
    """Encode at the first grade from this one that is sharp, and return that grade too."""
    plain = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)
    while True:
        quality, sampling = _GRADES[grade]
        options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, sampling]
        _, packed = cv2.imencode(".jpg", plain, options)
        is_last = grade + 1 == len(_GRADES)
        if is_last or cv2.PSNR(plain, cast(Pixels, cv2.imdecode(packed, cv2.IMREAD_COLOR))) >= _LEAST_PSNR:
            return packed.tobytes(), grade
        grade += 1


class Preview:
    """A preview holds a clip's JPEGs, which one thread may build while another reads.

    A changed file gets a new preview.
    """

    def __init__(self, media: Media) -> None:
        self._cache = Cache(media, ("preview", _GRADES, CHUNK))
        self._known: dict[int, Table] = {}  # of the chunks that were found or built

    @property
    def size(self) -> int:
        """The part that has been looked at takes this many bytes."""
        return sum(int(table[1:, 0].max()) for table in self._known.values())

    def read(self, frame: int, room: Room) -> tuple[Pixels, bool] | None:
        """Return a frame's BGR pixels and whether they are sharp in that room, or None if it is not built."""
        chunk, place = divmod(frame, CHUNK)
        try:
            with self._cache.path(chunk).open("rb") as file:
                rows = _table(file.read(_TABLE_BYTES)).tolist()
                start, (end, *size) = rows[place][0] if place else 0, rows[place + 1]
                file.seek(_TABLE_BYTES + start)
                jpeg = file.read(max(0, end - start))
            if not jpeg or len(jpeg) != end - start:
                return None
            pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        except (OSError, ValueError, cv2.error):
            return None
        if pixels is None or not all(size):
            return None
        width, height = (max(1, round(each * scale_to_fit(size, room))) for each in size)
        if width < pixels.shape[1] - 1:
            # A second averaging would blur it, unless it shrinks by much.
            way = cv2.INTER_AREA if width < 0.6 * pixels.shape[1] else cv2.INTER_CUBIC
            pixels = cv2.resize(pixels, (width, height), interpolation=way)
        return cast(Pixels, pixels), _is_enough(size, rows[0][1:], room)

    def nearest(self, frame: int) -> int | None:
        """Return the prepared frame that is closest to one that is not, if there is one nearby."""
        here = frame // CHUNK
        for distance in range(1, _NEARBY):
            for chunk, edge in ((here - distance, CHUNK - 1), (here + distance, 0)):
                if self._cache.path(chunk).exists():
                    return chunk * CHUNK + edge
        return None

    def nearest_gap(self, playhead: int, room: Room, most_bytes: float = math.inf) -> int | None:
        """Return the first frame of the nearest chunk that is not sharp, or None if all within `most_bytes` are."""
        here, taken, frames = playhead // CHUNK, 0, playhead + 1  # until a table says how many there are
        for distance in count():
            either_side = dict.fromkeys((here + distance, here - distance))
            chunks = [chunk for chunk in either_side if 0 <= chunk * CHUNK < frames]
            if not chunks or taken >= most_bytes:
                break
            for chunk in chunks:
                if (table := self._sharp_table(chunk, room)) is None:
                    return chunk * CHUNK
                taken, frames = taken + int(table[1:, 0].max()), int(table[0, 0])
        return None

    def build(self, source: FrameSource, gap: int, room: Room) -> Iterator[int]:
        """Build all that decodes from the same keyframe as `gap`, yielding after each frame.

        Raises `OSError` if the cache is full or read-only.
        """
        entry, frames, grade = source.entry_for(gap), len(source.index), 0
        made: list[_Encoded] = []
        for number, picture in source.frames_towards(gap):
            chunk, place = divmod(number, CHUNK)
            if made or (place == 0 and self._sharp_table(chunk, room) is None):
                jpeg, grade = _jpeg(picture.fitted(room, fine=True), grade if place else max(0, grade - 1))
                made.append((jpeg, picture.size))
            is_whole = place == CHUNK - 1 or number == frames - 1
            if is_whole and made:
                self._write(chunk, (frames, *room), made)
                made = []
            yield number
            if is_whole and (number + 1 == frames or source.entry_for(number + 1) > entry):
                return

    def _sharp_table(self, chunk: int, room: Room) -> Table | None:
        if chunk not in self._known and self._cache.has(chunk):
            with suppress(OSError, ValueError), self._cache.path(chunk).open("rb") as file:
                table = _table(file.read(_TABLE_BYTES))
                if file.seek(0, os.SEEK_END) == _TABLE_BYTES + table[1:, 0].max():
                    self._known[chunk] = table
        if chunk not in self._known:
            return None
        (_, *made_for), *rows = self._known[chunk].tolist()
        sizes = {(width, height) for _, width, height in rows if width and height}
        return self._known[chunk] if all(_is_enough(size, made_for, room) for size in sizes) else None

    def _write(self, chunk: int, facts: tuple[int, int, int], made: Sequence[_Encoded]) -> None:
        table = np.zeros((CHUNK + 1, 3), "<u4")
        table[0], table[1 : len(made) + 1, 1:] = facts, [size for _, size in made]
        table[1 : len(made) + 1, 0] = np.cumsum([len(jpeg) for jpeg, _ in made])
        self._cache.write(b"".join([table.tobytes(), *(jpeg for jpeg, _ in made)]), chunk)
        self._known[chunk] = table
