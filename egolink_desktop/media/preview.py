"""A small JPEG of every frame, on disk, to show at once while the sharp frame is decoded."""

from collections.abc import Iterator

import av
import numpy as np

from egolink_desktop.media.cache import CACHE_BYTES, Cache
from egolink_desktop.media.orientation import Pixels
from egolink_desktop.media.picture import Picture
from egolink_desktop.media.source import FrameSource
from egolink_desktop.model.clips import Media

_LONG_SIDE = 640
_QUANTISER = "5"
_CHUNK = 32  # frames in a file: a table of offsets, then the JPEGs
_TABLE_BYTES = 4 * (_CHUNK + 1)
_REACH = 250  # chunks each side of the playhead, so that one long clip cannot fill the cache


class Preview:
    """One thread may build while another reads. A changed file gets a new preview."""

    def __init__(self, media: Media, cache_bytes: int = CACHE_BYTES) -> None:
        self._cache = Cache(media, ("preview", _LONG_SIDE, _QUANTISER, _CHUNK), cache_bytes)
        self._built: set[int] = set()
        self._decoder = av.CodecContext.create("mjpeg", "r")
        self._decoder.thread_count = 1

    def has(self, frame: int) -> bool:
        return self._has(frame // _CHUNK)

    def read(self, frame: int) -> Pixels | None:
        """BGRA, or None if that part is not built."""
        picture = self.picture(frame)
        return picture.pixels("bgra") if picture else None

    def picture(self, frame: int) -> Picture | None:
        chunk, place = divmod(frame, _CHUNK)
        try:
            with self._cache.path(chunk).open("rb") as file:
                start, end = np.frombuffer(file.read(_TABLE_BYTES), "<u4")[place : place + 2].tolist()
                file.seek(_TABLE_BYTES + start)
                jpeg = file.read(end - start)
            if not jpeg or len(jpeg) != end - start:
                return None
            (decoded,) = self._decoder.decode(av.Packet(jpeg))
        except (OSError, ValueError, av.FFmpegError):
            self._built.discard(chunk)  # it may have been trimmed away
            return None
        return Picture(decoded)

    def nearest_gap(self, playhead: int, frames: int) -> int | None:
        """The first frame of the missing part that is nearest to the playhead."""
        here = playhead // _CHUNK
        for distance in range(_REACH):
            for chunk in (here + distance, here - distance):
                if 0 <= chunk * _CHUNK < frames and not self._has(chunk):
                    return chunk * _CHUNK
        return None

    def build(self, source: FrameSource, gap: int) -> Iterator[int]:
        """Builds all that decodes from the same keyframe as `gap`, yielding after each frame.

        Raises `OSError` if the cache is full or read-only.
        """
        entry = source.entry_for(gap)
        jpegs: list[bytes] = []
        for number, picture in source.frames_towards(gap):
            chunk, place = divmod(number, _CHUNK)
            if jpegs or (place == 0 and not self._has(chunk)):
                jpegs.append(picture.jpeg(_LONG_SIDE, _QUANTISER))
            if place == _CHUNK - 1 or number == len(source.index) - 1:
                if jpegs:
                    self._write(chunk, jpegs)
                jpegs = []
                if number + 1 == len(source.index) or source.entry_for(number + 1) > entry:
                    return
            yield number

    def _has(self, chunk: int) -> bool:
        if chunk not in self._built and self._cache.has(chunk):
            self._built.add(chunk)
        return chunk in self._built

    def _write(self, chunk: int, jpegs: list[bytes]) -> None:
        table = np.cumsum([0, *map(len, jpegs), *[0] * (_CHUNK - len(jpegs))]).astype("<u4")
        self._cache.write(b"".join([table.tobytes(), *jpegs]), chunk)
        self._built.add(chunk)
