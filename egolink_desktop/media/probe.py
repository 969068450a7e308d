"""This module checks that a clip can be played."""

from contextlib import closing
from itertools import islice

from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media


def probe(media: Media) -> float:
    """Return a clip's duration. Raise `UserError` unless it is whole and its first frame, or each still, decodes."""
    with closing(open_source(media, background=True)) as source:
        for _ in islice(source.frames_towards(0), len(media.files)):
            pass
        return source.index.duration
