"""This module defines a lane, and the lanes that show the clip itself. A new kind is a subclass of `Lane`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter

from egolink_desktop.media.overview import Filmstrip, Waveform
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.scale import FrameEdges, Scale, clock

PORTRAIT = 42  # the side of a person's picture
_TICK_STEPS = (
    (0.05, 5), (0.1, 5), (0.2, 4), (0.5, 5), (1, 5), (2, 4), (5, 5), (10, 5), (30, 6),
    (60, 6), (120, 4), (300, 5), (600, 5), (1800, 6), (3600, 6), (21600, 6),
)  # fmt: skip


class Lane(ABC):
    title = ""
    height = 32
    portrait: Callable[[], QImage] | None = None

    @abstractmethod
    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        """Paint the times in view, at a cost that does not grow with the clip's length."""

    def paint_past_end(self, painter: QPainter, area: QRectF, scale: Scale, edges: FrameEdges) -> None:
        """Hatch the time after the last frame, which is in view when a stored segment reaches there."""
        beyond = area.adjusted(max(scale.x_of(edges.duration), 0), 0, 0, -1)
        painter.fillRect(beyond, QColor(colours().field))
        painter.fillRect(beyond, QBrush(QColor(colours().border), Qt.BrushStyle.BDiagPattern))


def translucent(colour: str, alpha: int) -> QColor:
    made = QColor(colour)
    made.setAlpha(alpha)
    return made


def paint_note(painter: QPainter, area: QRectF, note: str) -> None:
    painter.setPen(QColor(colours().muted))
    painter.drawText(area.adjusted(8, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, note)


def paint_indexed(painter: QPainter, area: QRectF, indices: ArrayLike, palette: Sequence[int]) -> None:
    """Stretch over `area` an image whose pixels are indices into `palette`."""
    pixels = np.ascontiguousarray(indices, np.uint8)
    rows, columns = pixels.shape
    image = QImage(pixels.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(palette)
    painter.drawImage(area, image)


class Ruler(Lane):
    height = 24

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        roomy = (each for each in _TICK_STEPS if each[0] * scale.pixels_per_second >= 72)
        step, parts = next(roomy, _TICK_STEPS[-1])
        decimals = 0 if step >= 1 else 1 if step >= 0.1 else 2
        painter.setPen(QColor(colours().muted))
        first = math.floor(scale.start / step) * parts
        for tick in range(first, math.ceil(scale.end / step * parts) + 1):
            x = round(scale.x_of(tick * step / parts))
            labelled = tick % parts == 0
            painter.drawLine(QLineF(x, area.bottom() - (16 if labelled else 4), x, area.bottom()))
            if labelled:
                painter.drawText(QPointF(x + 5, area.bottom() - 8), clock(tick * step / parts, decimals))


class FilmstripLane(Lane):
    height = 44

    def __init__(self) -> None:
        self.title = tr("Picture")
        self.show(None)

    def show(self, strip: Filmstrip | None, note: str = "") -> None:
        self.strip, self.note = strip, note

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        if self.strip is None or not len(self.strip.pictures):
            paint_note(painter, area, self.note)
            return
        times, pictures = np.asarray(self.strip.times), self.strip.pictures
        height = area.height() - 3
        width = max(8.0, height * pictures[0].shape[1] / pictures[0].shape[0])
        tile_seconds = width / scale.pixels_per_second
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for tile in range(int(scale.start / tile_seconds), math.ceil(scale.end / tile_seconds)):
            shown = max(0, int(np.searchsorted(times, (tile + 0.5) * tile_seconds, "right")) - 1)
            pixels = np.ascontiguousarray(pictures[shown])
            rows, columns = pixels.shape[:2]
            image = QImage(pixels.data, columns, rows, columns * 3, QImage.Format.Format_RGB888)
            x = scale.x_of(tile * tile_seconds)
            painter.drawImage(QRectF(x, area.top() + 1, width - 1, height), image)


class WaveformLane(Lane):
    height = 36

    def __init__(self) -> None:
        self.title = tr("Sound")
        self.show(None)

    def show(self, waveform: Waveform | None, note: str = "") -> None:
        self.waveform = waveform if waveform is not None and len(waveform.peaks) else None
        self.note = note
        # Quiet recordings are enlarged, though not so far that hiss looks like speech.
        self._loudest = max(float(self.waveform.peaks.max()), 0.05) if self.waveform else 1.0

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        if self.waveform is None:
            paint_note(painter, area, self.note)
            return
        density = painter.device().devicePixelRatio()
        columns, rows = round(area.width() * density), round(area.height() * density)
        bounds = (np.linspace(scale.start, scale.end, columns + 1) * self.waveform.rate).astype(int)
        peaks = np.append(self.waveform.peaks[bounds[0] : bounds[-1] + 1], np.float32(0))
        levels = np.maximum.reduceat(peaks, np.minimum(bounds[:-1] - bounds[0], len(peaks) - 1))
        reach = np.maximum(levels / self._loudest * (rows / 2 - 2), 0.5)
        inked = np.abs(np.arange(rows) - (rows - 1) / 2)[:, None] <= reach
        paint_indexed(painter, area, inked, [0, translucent(colours().accent, 170).rgba()])
