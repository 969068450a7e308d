"""This module draws the bar to seek on, which reads in seconds, as questions do."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours

_MARGIN = 12
_TRACK_Y = 10
_LABEL_ROOM = 56
# Seconds between labels, and how many ticks each such stretch has.
_STEPS = [(size * 10.0**power, ticks) for power in range(-1, 6) for size, ticks in ((1, 2), (2, 2), (5, 5))]


class TimeBar(QWidget):
    grabbed = Signal()
    sought = Signal(float)
    dragged = Signal(float)
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._duration = self._position = 0.0
        self._loop: tuple[float, float] | None = None
        self._held = False
        self._ruler = QPixmap()
        self._ruler_for: object = None
        self.setFixedHeight(38)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_state(self, duration: float, position: float, loop: tuple[float, float] | None) -> None:
        self._duration, self._position, self._loop = duration, position, loop
        self.update()

    def x_of(self, seconds: float) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * min(1, seconds / (self._duration or 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.border))
            painter.drawRoundedRect(QRectF(_MARGIN, _TRACK_Y - 2, self.width() - 2 * _MARGIN, 4), 2, 2)
            if not self._duration:
                return
            if self._loop:
                left, right = map(self.x_of, self._loop)
                shade = QColor(theme.warning)
                shade.setAlpha(130)
                painter.fillRect(QRectF(left, _TRACK_Y - 7, max(2, right - left), 14), shade)
            x = self.x_of(self._position)
            painter.setBrush(QColor(theme.accent))
            painter.drawRoundedRect(QRectF(_MARGIN, _TRACK_Y - 2, x - _MARGIN, 4), 2, 2)
            painter.drawEllipse(QPointF(x, _TRACK_Y), 6, 6)
            painter.drawPixmap(0, 0, self._ruler_in(QColor(theme.muted)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._duration:
            self._held = True
            self.grabbed.emit()
            self.sought.emit(self._time_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self.dragged.emit(self._time_at(event))
        elif self._duration:
            text = tr("{seconds} s", seconds=f"{self._time_at(event):.1f}")
            QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held and event.button() == Qt.MouseButton.LeftButton:
            self._held = False
            self.released.emit()

    def _time_at(self, event: QMouseEvent) -> float:
        share = (event.position().x() - _MARGIN) / (self.width() - 2 * _MARGIN)
        return min(max(share, 0), 1) * self._duration

    def _ruler_in(self, colour: QColor) -> QPixmap:
        """Return the ticks and labels as a cached pixmap, since the bar is painted ahead of every picture."""
        density = self.devicePixelRatioF()
        wanted = (self._duration, self.width(), colour.rgba(), density, self.font().key())
        if wanted != self._ruler_for:
            self._ruler, self._ruler_for = QPixmap(self.size() * density), wanted
            self._ruler.setDevicePixelRatio(density)
            self._ruler.fill(Qt.GlobalColor.transparent)
            with QPainter(self._ruler) as painter:
                self._paint_ticks(painter, colour)
        return self._ruler

    def _paint_ticks(self, painter: QPainter, colour: QColor) -> None:
        closest = _LABEL_ROOM * self._duration / max(1, self.width() - 2 * _MARGIN)
        step, ticks = next((pair for pair in _STEPS if pair[0] >= closest), _STEPS[-1])
        font = self.font()
        font.setPixelSize(11)
        painter.setFont(font)
        painter.setPen(colour)
        for count in range(int(self._duration * ticks / step + 1e-6) + 1):
            seconds = count * step / ticks
            x = round(self.x_of(seconds))
            painter.fillRect(x, 18, 1, 2 if count % ticks else 5, colour)
            if count % ticks == 0:
                text = tr("{seconds} s", seconds=f"{seconds:g}")
                width = painter.fontMetrics().horizontalAdvance(text)
                painter.drawText(QPointF(min(max(0, x - width / 2), self.width() - width), 35), text)
