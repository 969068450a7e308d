"""This module cuts out the part of a frame that is inside a box."""

from contextlib import closing
from math import ceil

from egolink_desktop.media.orientation import Pixels
from egolink_desktop.media.source import open_source, pictures_at
from egolink_desktop.model.boxes import Box
from egolink_desktop.model.clips import Media
from egolink_desktop.model.progress import Progress

_SIDE = 120  # pixels, of the shorter side at most


def portrait(media: Media, box: Box, progress: Progress) -> Pixels:
    with closing(open_source(media, progress, background=True)) as source:
        wanted = source.index.frame_at(box.time + 0.0001)  # a box's time is rounded
        [picture] = pictures_at(source, [wanted], lambda *_: progress(0, 0))
        width, height = picture.size
        shorter = min(width * (box.right - box.left), height * (box.bottom - box.top))
        pixels = picture.pixels("bgra", min(1, _SIDE / shorter))
    height, width, _ = pixels.shape
    top, left = int(box.top * height), int(box.left * width)
    return pixels[top : ceil(box.bottom * height), left : ceil(box.right * width)].copy()
