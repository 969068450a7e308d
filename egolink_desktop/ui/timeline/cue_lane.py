"""This module draws a lane of read-only text, such as subtitles or a tier from ELAN."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from egolink_desktop.model.segments import Cue
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import Lane
from egolink_desktop.ui.timeline.scale import Scale

_GRAIN = 4  # pixels; cues that start closer together are painted as one
_ROOM_FOR_TEXT = 28


class CueLane(Lane):
    height = 24

    def __init__(self, title: str, cues: Sequence[Cue]) -> None:
        self.title = title
        self.cues = sorted(cues, key=lambda cue: cue.start)
        self._spans = np.array([(cue.start, cue.end) for cue in self.cues]).reshape(-1, 2).T

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        seen = np.flatnonzero((self._spans[1] >= scale.start) & (self._spans[0] <= scale.end))
        if not len(seen):
            return
        places = scale.left + (self._spans[:, seen] - scale.start) * scale.pixels_per_second
        lefts, rights = np.clip(places, area.left(), area.right())
        firsts = np.unique(lefts // _GRAIN, return_index=True)[1]
        lefts, rights = lefts[firsts], np.maximum.reduceat(rights, firsts)
        # Text stops where the next cue starts, so that overlapping cues stay legible.
        rooms = np.minimum(rights, np.append(lefts[1:], np.inf)) - lefts
        fill, metrics = QColor(colours().border), painter.fontMetrics()
        painter.setPen(QColor(colours().text))
        for cue, left, right, room in np.column_stack([seen[firsts], lefts, rights, rooms]).tolist():
            box = QRectF(left, area.top() + 2, max(right - left - 1, 1), area.height() - 5)
            painter.fillRect(box, fill)
            if room >= _ROOM_FOR_TEXT:
                text = " ".join(self.cues[int(cue)].text.split())
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room) - 8)
                painter.drawText(box.adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
