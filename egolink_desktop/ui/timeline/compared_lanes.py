"""This module draws read-only lanes of someone else's segments, to set beside one's own."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import Lane
from egolink_desktop.ui.timeline.scale import Scale
from egolink_desktop.ui.timeline.segment_lane import SegmentLane


class HeadingLane(Lane):
    height = 18

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        painter.fillRect(area, QColor(colours().raised))
        painter.setPen(QColor(colours().text))
        painter.drawText(area.adjusted(8, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text)


class ComparedLane(SegmentLane):
    """This lane is read-only and slim, so that several people's fit under the video."""

    editable = False
    padding = 0
