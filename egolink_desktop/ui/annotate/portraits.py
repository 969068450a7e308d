"""This module lets the annotator draw a box round a person, and cuts their lane's picture from it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QTransform
from PySide6.QtWidgets import QRubberBand

from egolink_desktop.media.portrait import portrait
from egolink_desktop.model.boxes import Box
from egolink_desktop.model.progress import Progress
from egolink_desktop.review.footage import media_of
from egolink_desktop.study import Study
from egolink_desktop.ui.jobs import Background
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.player.presenter import image_of
from egolink_desktop.ui.study_jobs import on_study

_LEAST_SIDE = 10  # pixels; a smaller drag is a click


class Portraits(QObject):
    """This class cuts people's pictures from the clips in the background, so that a study holds none."""

    loaded = Signal()

    def __init__(self, study: Study, parent: QObject) -> None:
        super().__init__(parent)
        self._study, self._loading = study, Background(self)
        self._images: dict[Box, QImage] = {}
        self._wanted: list[Box] = []

    def source_of(self, box: Box | None) -> Callable[[], QImage] | None:
        """Return a function that gives the box's picture, which is null until it is cut, or if that fails."""
        if box is None:
            return None
        place = box._replace(person="")
        if place not in self._images:
            self._images[place] = QImage()
            self._wanted.append(place)
            self._load_next()
        return lambda: self._images[place]

    def close(self) -> None:
        self._wanted.clear()
        self._loading.close()

    def _load_next(self) -> None:
        if self._loading.busy or not self._wanted:
            return
        box = self._wanted.pop()

        def cut(study: Study, progress: Progress) -> QImage:
            media = media_of(study, box.clip)
            return image_of(portrait(media, box, progress)) if media else QImage()

        def take(image: QImage) -> None:
            self._images[box] = image
            self.loaded.emit()
            self._load_next()

        self._loading.start(on_study(self._study, cut), take, lambda _: take(QImage()))


class BoxTool(QObject):
    """This tool draws a box when the picture is dragged on. A zoomed picture needs Shift, as a plain drag pans it."""

    drawn = Signal(QRectF)  # in fractions of the picture

    def __init__(self, player: PlayerPanel) -> None:
        super().__init__(player)
        self._player, self._screen = player, player.picture
        self._band = QRubberBand(QRubberBand.Shape.Rectangle, self._screen)
        self._corner: QPoint | None = None
        self._screen.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point = event.position().toPoint()
        if event.type() == QEvent.Type.MouseButtonPress:
            is_free = self._screen.zoom == 1 or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if is_free and event.button() == Qt.MouseButton.LeftButton and not self._screen.image.isNull():
                self._corner = point
        elif self._corner is not None:
            whole = self._screen.picture_rect()
            box = QRectF(self._corner, point).normalized() & whole
            is_box = min(box.width(), box.height()) >= _LEAST_SIDE
            if is_box:
                self._player.pause()
            self._band.setGeometry(box.toRect())
            self._band.setVisible(is_box and event.type() == QEvent.Type.MouseMove)
            if event.type() != QEvent.Type.MouseMove:
                self._corner = None
                if is_box:
                    scale = QTransform.fromScale(1 / whole.width(), 1 / whole.height())
                    self.drawn.emit(scale.mapRect(box.translated(-whole.topLeft())))
        return self._corner is not None
