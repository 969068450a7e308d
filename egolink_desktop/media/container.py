"""Opens a media file, and only that file."""

from pathlib import Path

import av
from av.container import InputContainer

from egolink_desktop.model.errors import UserError

# FFmpeg goes by content, and would follow a playlist named "clip.mp4" to other files or to a URL.
_ONLY_THIS_FILE = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpeg,mpegts,asf,flv,ogg,mxf,wav,mp3,aac,flac",
}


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
        return av.open(f"file:{path}", container_options=_ONLY_THIS_FILE, metadata_errors="replace")
    except av.FFmpegError as error:
        raise UserError("The file is not a video, or it is damaged or incomplete.").at(path) from error


def video_stream(container: InputContainer, path: Path) -> av.VideoStream:
    for stream in container.streams.video:
        if not stream.disposition & av.stream.Disposition.attached_pic:
            if stream.codec_context is None:
                raise UserError("The video is in an encoding that cannot be played.").at(path)
            return stream
    raise UserError("The file has no picture.").at(path)
