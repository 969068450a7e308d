"""What makes a clip quick to open and to scrub, done before anyone asks for it."""

from contextlib import closing, suppress
from dataclasses import dataclass

from egolink_desktop.media.cache import fingerprint
from egolink_desktop.media.index import FrameIndex
from egolink_desktop.media.picture import Picture
from egolink_desktop.media.preview import Preview
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from egolink_desktop.model.progress import Progress, unwatched


@dataclass(frozen=True)
class Head:
    """Enough of a clip to put it on screen without reading its file."""

    media: Media
    fingerprint: object
    index: FrameIndex
    sound_origin: float | None
    picture: Picture

    def is_fresh(self) -> bool:
        with suppress(OSError):
            return fingerprint(self.media) == self.fingerprint
        return False


def read_head(media: Media, progress: Progress = unwatched) -> Head:
    before = fingerprint(media)
    with closing(open_source(media, progress, background=True)) as source:
        _, picture = next(source.frames_towards(0))
        return Head(media, before, source.index, source.sound_origin, picture)


def prepare_clip(media: Media, progress: Progress = unwatched) -> None:
    """Puts its index and its preview in the cache. A full or read-only cache leaves it unprepared."""
    with suppress(OSError):
        preview = Preview(media)
        with closing(open_source(media, progress, background=True)) as source:
            frames = len(source.index)
            while (gap := preview.nearest_gap(0, frames)) is not None:
                for number in preview.build(source, gap):
                    progress(number, frames)
