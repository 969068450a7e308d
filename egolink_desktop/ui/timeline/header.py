"""This module draws a lane's header: its person's picture, if it has one, and its title."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import PORTRAIT, Lane


def _lines(title: str, metrics: QFontMetrics, width: int, *, has_two: bool) -> str:
    """Fit a title on one or two lines. Descriptions of people tend to begin alike, so the middle is cut."""
    if not has_two or metrics.horizontalAdvance(title) <= width:
        return metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, width)
    first = metrics.elidedText(title, Qt.TextElideMode.ElideRight, width)[:-1]
    first = first.rpartition(" ")[0] or first
    return f"{first}\n{metrics.elidedText(title[len(first) :].strip(), Qt.TextElideMode.ElideLeft, width)}"


def paint_header(painter: QPainter, header: QRectF, lane: Lane) -> None:
    room = header.adjusted(10, 0, -6, -1)
    if lane.portrait:
        side, image = min(PORTRAIT, lane.height - 4), lane.portrait()
        place = QRectF(6, room.center().y() - side / 2, side, side)
        painter.fillRect(place, QColor(colours().raised))
        # A square from the top of the box, where a standing person's face is.
        cut = min(image.width(), image.height())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(place, image, QRectF((image.width() - cut) / 2, 0, cut, cut))
        room.setLeft(place.right() + 6)
    metrics = painter.fontMetrics()
    title = _lines(lane.title, metrics, int(room.width()), has_two=lane.height >= 2 * metrics.height())
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)
