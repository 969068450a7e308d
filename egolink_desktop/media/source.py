"""This module gives the frames of a video file or of a list of stills through one interface."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Protocol

from egolink_desktop.media.index import FrameIndex
from egolink_desktop.media.picture import Picture
from egolink_desktop.media.stills import StillsSource
from egolink_desktop.media.video import VideoSource
from egolink_desktop.model.clips import Media
from egolink_desktop.model.progress import Progress, unwatched


class FrameSource(Protocol):
    """A source gives a clip's frames, for one thread at a time. Whatever cannot be read raises `UserError`."""

    index: FrameIndex
    sound_origin: float | None  # the first frame's timestamp in the file; None if there is no sound

    def entry_for(self, frame: int) -> int:
        """Return the nearest frame, up to this one, at which decoding can begin."""

    def frames_towards(self, frame: int, keep_from: int = 0) -> Iterator[tuple[int, Picture]]:
        """Yield every frame from `entry_for(frame)` to the end. A new call ends the use of the last.

        Frames before `keep_from` may be left out, where that is quicker.
        """

    def close(self) -> None: ...


def open_source(media: Media, progress: Progress = unwatched, *, background: bool = False) -> FrameSource:
    """Open a clip. A `background` source decodes on one core, and leaves the others to the player."""
    if media.rate is None:
        return VideoSource(media.files[0], progress, threads=1 if background else 0)
    return StillsSource(media.files, media.rate)


def sound_timing(media: Media, progress: Progress = unwatched) -> tuple[float | None, float]:
    """Return the clip's `sound_origin` and its duration."""
    with closing(open_source(media, lambda *_: progress(0, 1))) as source:
        return source.sound_origin, source.index.duration


def pictures_at(
    source: FrameSource, frames: Sequence[int], progress: Progress = unwatched
) -> Iterator[Picture]:
    """Yield the pictures of these frames, which must ascend, seeking only where that saves decoding."""
    number = -1
    for done, frame in enumerate(frames):
        if number < 0 or source.entry_for(frame) > number + 1:
            decoded = source.frames_towards(frame, keep_from=frame)
        while number < frame:
            progress(done, len(frames))
            number, picture = next(decoded)
        yield picture
