"""The part of a frame that is inside a box."""

from contextlib import closing
from math import ceil

from egolink_desktop.media.picture import Pixels
from egolink_desktop.media.source import open_source
from egolink_desktop.model.boxes import Box
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress

_SIDE = 120  # pixels, of the shorter side at most


def portrait(media: Media, box: Box, progress: Progress) -> Pixels:
    with closing(open_source(media, progress, background=True)) as source:
        wanted = source.index.frame_at(box.time + 0.0001)  # a box's time is rounded
        for number, picture in source.frames_towards(wanted, wanted):
            progress(0, 0)
            if number >= wanted:
                width, height = picture.size
                shorter = min(width * (box.right - box.left), height * (box.bottom - box.top))
                pixels = picture.pixels("bgra", min(1, _SIDE / shorter))
                top, left = int(box.top * pixels.shape[0]), int(box.left * pixels.shape[1])
                return pixels[
                    top : ceil(box.bottom * pixels.shape[0]), left : ceil(box.right * pixels.shape[1])
                ].copy()
    raise UserError("This could not be read from the clip.")
