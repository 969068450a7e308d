"""Where frames come from: a video file or a list of stills, behind one interface."""

from collections.abc import Iterator
from typing import Protocol

from egolink_desktop.media.index import FrameIndex
from egolink_desktop.media.picture import Picture
from egolink_desktop.media.stills import StillsSource
from egolink_desktop.media.video import VideoSource
from egolink_desktop.model.clips import Media
from egolink_desktop.model.progress import Progress, unwatched


class FrameSource(Protocol):
    """For one thread at a time. Whatever cannot be read raises `UserError`."""

    index: FrameIndex
    sound_origin: float | None  # the first frame's timestamp in the file; None if there is no sound

    def entry_for(self, frame: int) -> int:
        """The nearest frame, up to this one, at which decoding can begin."""

    def frames_towards(self, frame: int, keep_from: int = 0) -> Iterator[tuple[int, Picture]]:
        """Every frame from `entry_for(frame)` to the end. A new call ends the use of the last.

        Frames before `keep_from` may be left out, where that is quicker.
        """

    def close(self) -> None: ...


def open_source(media: Media, progress: Progress = unwatched, *, background: bool = False) -> FrameSource:
    """A `background` source decodes on one core, and leaves the others to the player."""
    if media.rate is None:
        return VideoSource(media.files[0], progress, threads=1 if background else 0)
    return StillsSource(media.files, media.rate)
