"""Read-only lanes of someone else's segments, to set beside one's own."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from egolink_desktop.model.segments import Emotion, Segment
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import Lane
from egolink_desktop.ui.timeline.scale import Scale
from egolink_desktop.ui.timeline.segment_lane import PADDING, SegmentLane


class HeadingLane(Lane):
    height = 18

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        painter.fillRect(area, QColor(colours().raised))
        painter.setPen(QColor(colours().text))
        painter.drawText(area.adjusted(8, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text)


class ComparedLane(SegmentLane):
    """Read-only and slim, so that several people's fit under the video."""

    def __init__(
        self,
        title: str,
        segments: Sequence[Segment],
        hint: str,
        emotions: Sequence[Emotion],
        portrait: Callable[[], QImage] | None = None,
    ) -> None:
        super().__init__(
            "", segments, title=title, editable=False, hint=hint, emotions=emotions, portrait=portrait
        )
        self.height -= 2 * PADDING

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        super().paint(painter, area.adjusted(0, -PADDING, 0, PADDING), scale)
