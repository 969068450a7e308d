"""This module builds a clip's preview before anyone asks for its frames."""

import math
from collections.abc import Callable
from contextlib import closing

from egolink_desktop.media.picture import Room
from egolink_desktop.media.preview import CHUNK, Preview
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from egolink_desktop.model.progress import Progress, unwatched


def prepare_clip(
    media: Media,
    room: Room,
    progress: Progress = unwatched,
    most_bytes: float = math.inf,
    playhead: Callable[[], int] = lambda: 0,
) -> int:
    """Build a preview outwards from the playhead, and return its size in bytes. A ready clip is not opened.

    Raises `OSError` if the cache is full or read-only.
    """
    preview = Preview(media)
    if preview.nearest_gap(playhead(), room, most_bytes) is not None:
        with closing(open_source(media, progress, background=True)) as source:
            frames = len(source.index)

            def next_gap() -> int | None:
                return preview.nearest_gap(min(playhead(), frames - 1), room, most_bytes)

            while (gap := next_gap()) is not None:
                for number in preview.build(source, gap, room):
                    progress(number, frames)
                    if number % CHUNK == CHUNK - 1 and next_gap() is None:
                        break
    return preview.size
