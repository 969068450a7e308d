"""This module draws the lane of the spectrogram, and the lane of camera motion and cuts."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from egolink_desktop.media.motion import Motion
from egolink_desktop.media.spectrogram import Spectrogram
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import Lane, paint_indexed, paint_note, translucent
from egolink_desktop.ui.timeline.scale import Scale

_HEAT = np.array([(8, 8, 20), (70, 20, 110), (180, 55, 120), (250, 135, 95), (252, 250, 190)])
_HEAT_RANGE = 150  # levels below the loudest that still get a colour


class SpectrogramLane(Lane):
    height = 56

    def __init__(self) -> None:
        self.title = tr("Spectrogram")
        self.show(None)

    def show(self, spectrogram: Spectrogram | None, note: str = "") -> None:
        self.spectrogram, self.note = spectrogram, note
        loudest = max(int(spectrogram.levels.max(initial=0)) if spectrogram else 0, _HEAT_RANGE)
        stops = np.linspace(loudest - _HEAT_RANGE, loudest, len(_HEAT))
        red, green, blue = (np.interp(np.arange(256), stops, each).astype(np.int64) for each in _HEAT.T)
        self._colours = (0xFF000000 | red << 16 | green << 8 | blue).tolist()

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        if self.spectrogram is None or not len(self.spectrogram.levels):
            paint_note(painter, area, self.note)
            return
        levels, columns = self.spectrogram.levels, round(area.width())
        times = scale.start + (np.arange(columns) + 0.5) * scale.span / columns
        shown = np.minimum((times * self.spectrogram.rate).astype(int), len(levels) - 1)
        paint_indexed(painter, area.adjusted(0, 0, 0, -1), levels[shown].T[::-1], self._colours)


class MotionLane(Lane):
    height = 30

    def __init__(self) -> None:
        self.title = tr("Camera motion, cuts")
        self.show(None)

    def show(self, motion: Motion | None, note: str = "") -> None:
        self.motion, self.note = motion, note
        # Neither one jolt nor a steady camera's tremor sets the lane's scale.
        self._fastest = max(float(np.percentile(motion.speeds, 99)), 0.3) if motion else 1.0
        self._cuts = np.array(motion.cuts if motion else [])

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        if self.motion is None:
            paint_note(painter, area, self.note)
            return
        columns, rows = round(area.width()), round(area.height()) - 1
        times = np.linspace(scale.start, scale.end, columns + 1)
        frames = np.maximum(np.searchsorted(self.motion.times, times, "right") - 1, 0)
        speeds = np.maximum.reduceat(self.motion.speeds[frames[0] : frames[-1] + 1], frames[:-1] - frames[0])
        reach = np.clip(speeds / self._fastest * (rows - 3), 1, rows - 3)
        inked = np.arange(rows, 0, -1)[:, None] <= reach
        palette = [0, translucent(colours().good, 170).rgba()]
        paint_indexed(painter, area.adjusted(0, 0, 0, -1), inked, palette)
        cuts = self._cuts[(self._cuts >= scale.start) & (self._cuts <= scale.end)]
        places = np.unique(np.round(scale.left + (cuts - scale.start) * scale.pixels_per_second))
        painter.setPen(QPen(QColor(colours().warning), 2))
        painter.drawLines([QLineF(x, area.top(), x, area.bottom()) for x in places.tolist()])
