"""This module shows the picture, and zooms and pans it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.ui.text import tr

MOST_ZOOM = 16.0
_BACKDROP, _CAUTION = QColor("#0a0c0f"), "#f0b64a"


class Screen(QWidget):
    zoom_changed = Signal(float)
    room_changed = Signal(object, float)  # width and height in the screen's own pixels, and the zoom
    painted = Signal()  # once for each image

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.subtitle = ""
        self.approximate = False  # it is only near the frame that was asked for
        self.zoom = 1.0  # 1 fits the widget
        self._centre = QPointF(0.5, 0.5)  # the point in the middle, in fractions of the picture
        self._grip: QPointF | None = None
        self._is_still = self._is_unpainted = False
        self.setMinimumSize(240, 135)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_image(self, image: QImage, *, still: bool = False, approximate: bool = False) -> None:
        """Show an image. A `still` one is looked at for longer, so it is scaled with more care."""
        self.image, self.approximate = image, approximate
        self._is_still, self._is_unpainted = still, True
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._report_room()

    def _report_room(self) -> None:
        room = self.size() * self.devicePixelRatioF()
        self.room_changed.emit((room.width(), room.height()), self.zoom)

    def show_subtitle(self, text: str) -> None:
        if text != self.subtitle:
            self.subtitle = text
            self.update()

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """Zoom, keeping whatever is under `anchor` in its place."""
        if self.image.isNull():
            return
        before = self.picture_rect()
        zoom = min(max(self.zoom * factor, 1.0), MOST_ZOOM)
        anchor = QRectF(self.rect()).center() if anchor is None else anchor
        corner = anchor + (before.topLeft() - anchor) * (zoom / self.zoom)
        self._set_zoom(zoom)
        self._place(corner)

    def fit(self) -> None:
        self._centre = QPointF(0.5, 0.5)
        self._set_zoom(1.0)

    def look_like(self, other: "Screen") -> None:
        """Zoom in on the same spot as another screen."""
        self._centre = QPointF(other._centre)
        self._set_zoom(other.zoom)

    def picture_rect(self) -> QRectF:
        """Return where the whole picture lies. It is centred if it fits, and leaves no gap if it does not."""
        size = QSizeF(self.image.size()).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        size *= self.zoom

        def start(room: float, length: float, centre: float) -> float:
            if length <= room:
                return (room - length) / 2
            return min(0.0, max(room - length, room / 2 - centre * length))

        left = start(self.width(), size.width(), self._centre.x())
        return QRectF(QPointF(left, start(self.height(), size.height(), self._centre.y())), size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                painter.fillRect(self.rect(), _BACKDROP)
                return
            target, image = self.picture_rect(), self.image
            density = self.devicePixelRatioF()
            width = round(target.width() * density)
            if self._is_still and 0 < width < image.width() - 1:
                # The painter's own scaling skips pixels, which breaks up small print.
                image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            if abs(width - image.width()) <= 1:  # on whole pixels it is a plain copy
                corner = QPointF((target.topLeft() * density).toPoint())
                target = QRectF(corner / density, QSizeF(image.size()) / density)
            else:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipRegion(event.region().subtracted(target.toRect().adjusted(2, 2, -2, -2)))
            painter.fillRect(self.rect(), _BACKDROP)
            painter.setClipping(False)
            painter.drawImage(target, image)
            if self.approximate:
                self._paint_approximate_badge(painter, target & QRectF(self.rect()))
            if self.subtitle:
                self._paint_subtitle(painter)
        if self._is_unpainted:
            self._is_unpainted = False
            self.painted.emit()

    def _paint_approximate_badge(self, painter: QPainter, shown: QRectF) -> None:
        text, ink = tr("≈ Approximate frame"), QColor(_CAUTION)
        painter.setPen(QPen(ink, 4, Qt.PenStyle.DashLine))
        painter.drawRect(shown.adjusted(2, 2, -2, -2))
        badge = QRectF(shown.topLeft(), painter.fontMetrics().size(0, text).toSizeF() + QSizeF(18, 10))
        painter.fillRect(badge, ink)
        painter.setPen(_BACKDROP)
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_subtitle(self, painter: QPainter) -> None:
        font = self.font()
        font.setPixelSize(min(max(self.height() // 22, 13), 28))
        painter.setFont(font)
        room = QRectF(self.rect()).adjusted(24, 0, -24, -12)
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        box = painter.boundingRect(room, flags, self.subtitle)
        painter.fillRect(box.adjusted(-8, -3, 8, 3), QColor(0, 0, 0, 180))
        painter.setPen(QColor("white"))
        painter.drawText(room, flags, self.subtitle)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.25 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.zoom > 1:
            self._grip = event.position() - self.picture_rect().topLeft()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._place(event.position() - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._set_zoom(self.zoom)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.zoom > 1:
            self.fit()
        else:
            self.zoom_by(3, event.position())

    def _set_zoom(self, zoom: float) -> None:
        self.zoom, self._grip = zoom, None
        self.setCursor(Qt.CursorShape.OpenHandCursor if zoom > 1 else Qt.CursorShape.ArrowCursor)
        self.zoom_changed.emit(zoom)
        self._report_room()
        self.update()

    def _place(self, corner: QPointF) -> None:
        size = self.picture_rect().size()
        middle = QRectF(self.rect()).center() - corner
        self._centre = QPointF(middle.x() / size.width(), middle.y() / size.height())
        self.update()
