"""Exact frames from a video file."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np

from egolink_desktop.media.container import open_container, video_stream
from egolink_desktop.media.packets import packets_of, scan, stamp_of
from egolink_desktop.media.picture import Picture
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress


class VideoSource:
    def __init__(self, path: Path, progress: Progress, threads: int) -> None:
        self._path = path
        self._container = open_container(path)
        try:
            self._stream = video_stream(self._container, path)
            self._table = scan(self._container, self._stream, path, progress)
        except BaseException:
            self._container.close()
            raise
        self._stream.codec_context.thread_type = "AUTO"
        self._stream.codec_context.thread_count = threads
        self._pixel_aspect = float(self._stream.sample_aspect_ratio or 1)
        self.index = self._table.index
        self.sound_origin = self._table.origin if self._container.streams.audio else None

    def entry_for(self, frame: int) -> int:
        return int(np.searchsorted(self._table.stamps, self._table.keys[self._key_for(frame)]))

    def frames_towards(self, frame: int) -> Iterator[tuple[int, Picture]]:
        stamps = self._table.stamps
        due = self.entry_for(frame)
        held = None
        for decoded in self._decode(self._packets_from(self._key_for(frame))):
            if self._table.in_decoding_order or decoded.pts is None:
                number = due
            else:
                number = int(np.searchsorted(stamps, decoded.pts))
            # Dropped here: an open group's leading frames, and those that an edit list hides.
            if not due <= number < len(stamps):
                continue
            if not self._table.in_decoding_order and decoded.pts not in (None, stamps[number]):
                continue
            picture = Picture(decoded, round(decoded.rotation / 90) % 4, self._pixel_aspect)
            if number > due and held is None:
                break
            # The last good picture stays on screen in place of damaged ones, as in any player.
            yield from ((lost, held or picture) for lost in range(due, number))
            yield number, picture
            due, held = number + 1, picture
        if held is None:
            time = f"{self.index.time_of(frame):.2f}"
            raise UserError("The video is damaged at {time} s.", time=time).at(self._path)
        yield from ((lost, held) for lost in range(due, len(stamps)))

    def close(self) -> None:
        self._container.close()

    def _key_for(self, frame: int) -> int:
        return int(np.searchsorted(self._table.keys, self._table.stamps[frame], side="right")) - 1

    def _packets_from(self, key: int) -> Iterator["av.Packet[Any]"]:
        """Some formats seek by decoding time or by guesswork and land late, so aim ever earlier."""
        wanted = int(self._table.keys[key])
        second = round(1 / (self._stream.time_base or 1))
        for early in (0, 1, 4, 16, 256):
            with suppress(av.FFmpegError):
                self._container.seek(wanted - early * second, stream=self._stream)
            packets = packets_of(self._container, self._stream)
            for packet in packets:
                stamp = stamp_of(packet, self._table.in_decoding_order)
                if packet.is_keyframe and stamp is not None:
                    if stamp == wanted:
                        return chain([packet], packets)
                    if stamp > wanted:
                        break
        return iter(())

    def _decode(self, packets: Iterator["av.Packet[Any]"]) -> Iterator[av.VideoFrame]:
        for packet in chain(packets, [None]):
            with suppress(av.FFmpegError):
                yield from self._stream.codec_context.decode(packet)
