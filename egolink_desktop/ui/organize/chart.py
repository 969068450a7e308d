"""Scores as bars with their intervals."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from egolink_desktop.metrics import Score
from egolink_desktop.report.results import percent
from egolink_desktop.ui.theme import colours

_ROW, _NAMES, _FIGURES = 24, 250, 120


class ScoreBars(QWidget):
    """A bar from 0 to 100% for each score, with a whisker over its 95% interval."""

    def __init__(self, scores: Sequence[tuple[str, Score]]) -> None:
        super().__init__()
        self._scores = scores
        self.setFixedHeight(_ROW * len(scores))
        self.setAccessibleName("; ".join(f"{name} {percent(score.score)}" for name, score in scores))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = colours(), Qt.AlignmentFlag.AlignVCenter
        span = self.width() - _NAMES - _FIGURES
        bar = QColor(theme.accent)
        bar.setAlpha(165)  # so that the whisker shows on it
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, score) in enumerate(self._scores):
                top, centre = place * _ROW, (place + 0.5) * _ROW
                painter.setPen(Qt.PenStyle.NoPen)
                for colour, share in ((QColor(theme.raised), 1.0), (bar, score.score)):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(QRectF(_NAMES, centre - 6, span * share, 12), 3, 3)
                low, high = (_NAMES + span * bound for bound in score.ci95)
                painter.setPen(QPen(QColor(theme.text), 1.2))
                painter.drawLines(
                    [
                        QLineF(low, centre, high, centre),
                        *(QLineF(x, centre - 4, x, centre + 4) for x in (low, high)),
                    ]
                )
                shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAMES - 10)
                painter.drawText(QRectF(0, top, _NAMES, _ROW), middle, shown)
                painter.drawText(
                    QRectF(_NAMES + span, top, 58, _ROW),
                    middle | Qt.AlignmentFlag.AlignRight,
                    percent(score.score),
                )
                painter.setPen(QColor(theme.muted))
                painter.drawText(QRectF(_NAMES + span + 66, top, 60, _ROW), middle, f"n={score.n}")
