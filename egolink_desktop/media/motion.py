"""This module measures how fast the camera turns, and where the clip is cut."""

from contextlib import closing
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from egolink_desktop.media.cache import Arrays, remembered
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from egolink_desktop.model.progress import Progress, unwatched

_SIZE = (96, 64)  # at which frames are compared
# A cut changes the picture by this many grey levels, and this many times more than the frames around it.
_LEAST_CHANGE = 14
_STANDS_OUT = 3
_AROUND = 4  # frames each side


@dataclass(frozen=True, eq=False)
class Motion:
    times: NDArray[np.float64]  # of every frame
    speeds: NDArray[np.float32]  # pictures a second that the view moved to reach each frame
    cuts: list[float]  # the first frame of each new shot


def motion(media: Media, progress: Progress = unwatched) -> Motion:
    found = remembered(media, ("motion", _SIZE), lambda: _compare_frames(media, progress))
    times, changes = found["times"], found["changes"]
    around = sliding_window_view(np.pad(changes, _AROUND), 2 * _AROUND + 1)
    # The second largest, so that one more cut close by does not hide this one.
    usual = np.sort(np.delete(around, _AROUND, axis=1), axis=1)[:, -2]
    is_cut = (changes > _LEAST_CHANGE) & (changes > _STANDS_OUT * usual)
    speeds = found["shifts"] / np.maximum(np.diff(times, prepend=-1), 1e-3)
    return Motion(times, np.where(is_cut, 0, speeds).astype(np.float32), times[is_cut].tolist())


def _compare_frames(media: Media, progress: Progress) -> Arrays:
    import cv2

    taper = cv2.createHanningWindow(_SIZE, cv2.CV_32F)
    with closing(open_source(media, lambda *_: progress(0, 1), background=True)) as source:
        shifts, changes = np.zeros((2, len(source.index)), np.float32)
        before = None
        for number, picture in source.frames_towards(0):
            progress(number, len(shifts))
            small = picture.pixels(scale=min(1, 2 * _SIZE[0] / max(picture.size)))
            small_grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
            grey = cv2.resize(small_grey, _SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)
            if before is not None:
                changes[number] = np.abs(grey - before).mean()
                (across, down), sureness = cv2.phaseCorrelate(before * taper, grey * taper)
                if sureness > 0.1 and changes[number] > 0:
                    shifts[number] = np.hypot(across / _SIZE[0], down / _SIZE[1])
            before = grey
        return {"times": source.index.times, "shifts": shifts, "changes": changes}
