"""This module lists a video's frames and keyframes from its packets alone, without decoding."""

from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from egolink_desktop.media.cache import Arrays, remembered
from egolink_desktop.media.index import FrameIndex
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress


@dataclass(frozen=True)
class PacketTable:
    index: FrameIndex
    origin: float  # the first frame's timestamp, in seconds
    stamps: NDArray[np.int64]  # of the frames that are shown, ascending
    keys: NDArray[np.int64]  # of the keyframes, including any that an edit list hides
    in_decoding_order: bool  # the stamps then say nothing of which picture is which


def packets_of(container: InputContainer, *streams: av.stream.Stream) -> Iterator["av.Packet[Any]"]:
    """Yield the packets that hold data, up to the end of the file or to where it becomes unreadable."""
    with suppress(av.FFmpegError):
        yield from (packet for packet in container.demux(*streams) if packet.size)


def stamp_of(packet: "av.Packet[Any]", in_decoding_order: bool) -> int | None:
    return packet.dts if in_decoding_order or packet.pts is None else packet.pts


def _scan(container: InputContainer, stream: av.VideoStream, path: Path, progress: Progress) -> Arrays:
    tick = float(stream.time_base or 0)
    size = container.size or 0
    # AVI stores no presentation times, and FFmpeg can work them out only for the older codecs.
    in_decoding_order = container.format.name == "avi" and stream.codec_context.name in ("h264", "hevc")
    shown, keys = array("q"), array("q")
    last_stamp, last_length, file_end = -(2**63), 0, 0.0
    for count, packet in enumerate(packets_of(container)):
        if count % 256 == 0:
            progress(packet.pos or 0, size)
        stamp = stamp_of(packet, in_decoding_order)
        if stamp is None:
            continue
        file_end = max(file_end, (stamp + (packet.duration or 0)) * float(packet.time_base))
        if packet.stream_index != stream.index:
            continue
        if packet.is_keyframe:
            keys.append(stamp)
        if keys and stamp >= keys[0] and not packet.is_discard:
            shown.append(stamp)
            if stamp > last_stamp:
                last_stamp, last_length = stamp, packet.duration or 0
    if _is_cut_short(container, stream, file_end):
        raise UserError("The file is incomplete: it ends before the video does.").at(path)
    if not shown:
        raise UserError("The file has no picture.").at(path)
    stamps = np.unique(np.array(shown, np.int64))
    times = (stamps - stamps[0]) * tick
    length = last_length * tick or (float(times[-1] - times[-2]) if len(times) > 1 else 1 / 30)
    facts = np.array([float(times[-1]) + length, int(stamps[0]) * tick, in_decoding_order])
    return {"times": times, "stamps": stamps, "keys": np.unique(np.array(keys)), "facts": facts}


def packet_table(
    container: InputContainer, stream: av.VideoStream, path: Path, progress: Progress, *, cached: bool
) -> PacketTable:
    scan = partial(_scan, container, stream, path, progress)
    found = remembered(Media((path,)), ("packets", stream.index, av.__version__), scan) if cached else scan()
    duration, origin, in_decoding_order = found["facts"].tolist()
    index = FrameIndex(found["times"], duration)
    return PacketTable(index, origin, found["stamps"], found["keys"], bool(in_decoding_order))


def _is_cut_short(container: InputContainer, stream: av.VideoStream, file_end: float) -> bool:
    """Return whether the header promises more than the file holds, as after an interrupted copy."""
    name = container.format.name
    if name.startswith("matroska"):
        return (container.duration or 0) / av.time_base > file_end + 0.5
    if name == "avi":
        return stream.frames * float(stream.time_base or 0) > file_end + 0.5
    entries = stream.index_entries
    if not name.startswith("mov") or not len(entries):
        return False
    last = entries[len(entries) - 1]
    return bool(last.pos + last.size > (container.size or 0))
