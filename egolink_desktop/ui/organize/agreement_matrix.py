"""This module shows which emotions annotators take for which."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.ui.text import term, tr
from egolink_desktop.ui.theme import colours

_UNMATCHED = "none"
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_NAMES, _HEAD, _WIDEST, _TALLEST = 84, 26, 96, 52


class ConfusionMatrix(QWidget):
    """This grid shades each cell by its share of the row, so that rare emotions show beside common ones."""

    def __init__(self, counts: Mapping[tuple[str, str], int]) -> None:
        super().__init__()
        self._counts = counts
        found = {emotion for pair in counts for emotion in pair}
        self._emotions = sorted(found, key=lambda emotion: (emotion == _UNMATCHED, emotion))
        self.setAccessibleName(tr("Confusion matrix"))
        self.setAccessibleDescription(
            "; ".join(f"{one}, {other}: {count}" for (one, other), count in counts.items() if count)
        )

    def _draw_title(self, painter: QPainter, box: QRectF, align: Qt.AlignmentFlag, title: str) -> None:
        shown = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, align, shown)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, emotions, centre = colours(), self._emotions, Qt.AlignmentFlag.AlignCenter
        width = min(_WIDEST, (self.width() - _NAMES) // max(1, len(emotions)))
        height = min(_TALLEST, (self.height() - _HEAD) // max(1, len(emotions)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for down, one in enumerate(emotions):
                title, top = tr("None") if one == _UNMATCHED else term(one), _HEAD + down * height
                painter.setPen(QColor(theme.muted))
                self._draw_title(painter, QRectF(_NAMES + down * width, 0, width, _HEAD), centre, title)
                self._draw_title(painter, QRectF(0, top, _NAMES - 8, height), _RIGHT, title)
                counts = [self._counts.get((one, other), 0) for other in emotions]
                for across, count in enumerate(counts):
                    cell = QRectF(_NAMES + across * width, top, width, height).adjusted(1, 1, -1, -1)
                    shade = QColor(theme.accent if across == down else theme.warning)
                    shade.setAlphaF(0.15 + 0.4 * count / sum(counts) if count else 0)
                    painter.setPen(Qt.PenStyle.NoPen)
                    for fill in (QColor(theme.panel), shade):
                        painter.setBrush(fill)
                        painter.drawRoundedRect(cell, 4, 4)
                    painter.setPen(QColor(theme.text))
                    painter.drawText(cell, centre, str(count or ""))
