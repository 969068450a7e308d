"""Whether a clip can be played."""

from contextlib import closing

from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media


def probe(media: Media) -> float:
    """The clip's duration. Raises `UserError` unless it is whole and its first frame decodes."""
    with closing(open_source(media, background=True)) as source:
        next(source.frames_towards(0))
        return source.index.duration
