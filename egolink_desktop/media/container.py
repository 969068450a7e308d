"""This module opens a media file, and never another that the file points to."""

from pathlib import Path
from typing import Any, cast

import av
from av.container import InputContainer

from egolink_desktop.model.errors import UserError

# FFmpeg goes by content, and would follow a playlist named "clip.mp4" to other files or to a URL.
_ONLY_THIS_FILE = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpeg,mpegts,asf,flv,ogg,mxf,wav,mp3,aac,flac",
}
# PyAV 18 must be told to bear a title that is not UTF-8. PyAV 19 always does, and rejects the argument.
_LENIENT_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__.startswith("18.") else {}


def require_content(path: Path) -> None:
    try:
        if not path.is_file():
            raise UserError("The file was not found.").at(path)
        with path.open("rb") as file:
            if not file.read(1):
                raise UserError("The file is empty.").at(path)
    except OSError as error:
        raise UserError("The file cannot be read: {reason}.", reason=error.strerror).at(path) from error


def open_container(path: Path) -> InputContainer:
    require_content(path)
    try:
        opened = av.open(f"file:{path}", container_options=_ONLY_THIS_FILE, **_LENIENT_TAGS)
    except av.FFmpegError as error:
        raise UserError("The file is not a video, or it is damaged or incomplete.").at(path) from error
    return cast(InputContainer, opened)


def _is_default(stream: av.stream.Stream) -> bool:
    return bool(stream.disposition & av.stream.Disposition.default)


def video_stream(container: InputContainer, path: Path) -> av.VideoStream:
    """Return the video track that is marked as the default, or else the first."""
    cover = av.stream.Disposition.attached_pic
    moving = [stream for stream in container.streams.video if not stream.disposition & cover]
    if not moving:
        raise UserError("The file has no picture.").at(path)
    stream = max(moving, key=_is_default)
    if stream.codec_context is None:
        raise UserError("The video is in an encoding that cannot be played.").at(path)
    return stream


def sound_stream(container: InputContainer) -> av.AudioStream | None:
    """Choose a playable sound track as FFmpeg does: the default, then the most channels, then the first."""
    playable = [stream for stream in container.streams.audio if stream.codec_context is not None]
    return max(playable, key=lambda each: (_is_default(each), each.codec_context.channels), default=None)
