"""This module draws scores as bars with their intervals."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from egolink_desktop.metrics import Score
from egolink_desktop.report.results import TOO_FEW, percent
from egolink_desktop.ui.text import say
from egolink_desktop.ui.theme import colours

_ROW, _NAMES, _FIGURES = 24, 250, 210


class ScoreBars(QWidget):
    """This chart has a bar from 0 to 100% for each score, with a whisker over its 95% interval if it has one."""

    def __init__(self, scores: Sequence[tuple[str, Score]], greyed: Collection[int] = ()) -> None:
        super().__init__()
        self._scores, self._greyed = scores, greyed
        self.setFixedHeight(_ROW * len(scores))
        self.setAccessibleName("; ".join(f"{name} {percent(score.score)}" for name, score in scores))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = colours(), Qt.AlignmentFlag.AlignVCenter
        names = min(_NAMES, self.width() * 2 // 5)
        span = max(20, self.width() - names - _FIGURES)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, score) in enumerate(self._scores):
                top, centre = place * _ROW, (place + 0.5) * _ROW
                bar = QColor(theme.muted if place in self._greyed else theme.accent)
                bar.setAlpha(150)  # so that the whisker shows on it
                painter.setPen(Qt.PenStyle.NoPen)
                for colour, share in ((QColor(theme.raised), 1.0), (bar, score.score)):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(QRectF(names, centre - 6, span * share, 12), 3, 3)
                low, high = (names + span * bound for bound in score.ci95)
                painter.setPen(QPen(QColor(theme.text), 1.2))
                if low < high and not score.too_few:
                    ends = (QLineF(x, centre - 4, x, centre + 4) for x in (low, high))
                    painter.drawLines([QLineF(low, centre, high, centre), *ends])
                shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, names - 10)
                painter.drawText(QRectF(0, top, names, _ROW), middle, shown)
                figure = QRectF(names + span, top, 58, _ROW)
                painter.drawText(figure, middle | Qt.AlignmentFlag.AlignRight, percent(score.score))
                painter.setPen(QColor(theme.muted))
                aside = say(TOO_FEW) if score.too_few else f"n={score.n}" if low < high else ""
                painter.drawText(QRectF(names + span + 66, top, _FIGURES - 66, _ROW), middle, aside)
