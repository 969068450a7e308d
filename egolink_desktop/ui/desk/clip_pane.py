"""This module shows the desk's clip, and can give its picture or a still a window of its own."""

from contextlib import closing

from PySide6.QtCore import QByteArray, QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QImage, QShowEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from egolink_desktop.ui.desk.controls import hotkey
from egolink_desktop.ui.jobs import Background
from egolink_desktop.ui.keys import Keymap
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.player.screen import Screen
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, named


class _FloatingWindow(QWidget):
    """This window stays above the desk, leaves it the keys, and opens where it was last."""

    closed = Signal()

    def __init__(self, parent: QWidget, place: str, title: str) -> None:
        super().__init__(parent, Qt.WindowType.Tool)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle(title)
        self.is_open = False
        self._key = f"layout/{place}"
        self.box = column()
        self.setLayout(self.box)

    def open(self, *, elsewhere: bool) -> None:
        if not self.is_open:
            saved, own = QSettings().value(self._key), self.parentWidget().screen()  # type: ignore[union-attr]
            others = [screen for screen in own.virtualSiblings() if screen is not own]
            if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
                self.resize(640, 360)
                if elsewhere and others:
                    self.setGeometry(others[0].availableGeometry().adjusted(8, 36, -8, -8))
        self.is_open = True
        self.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.is_open:
            QSettings().setValue(self._key, self.saveGeometry())
            self.is_open = False
            self.closed.emit()


class ClipPane(QWidget):
    picture_moved = Signal()

    def __init__(self, player: PlayerPanel) -> None:
        super().__init__()
        self.player = player
        self._background = Background(self)
        self.picture_window = _FloatingWindow(self, "desk/picture", tr("Clip"))
        self.picture_window.closed.connect(self._take_picture_back)
        self.still_window = _FloatingWindow(self, "desk/still", tr("Pinned still"))
        self.still = named(Screen(), tr("Pinned still"))
        self.still_window.box.addWidget(self.still)
        actions = [
            hotkey("still", tr("Pin this frame as a still"), "Alt+I", self._pin_still, "image-plus-outline"),
            hotkey("move", tr("Clip to a second screen, or back"), "Alt+M", self._move, "monitor-multiple"),
        ]
        self.keymap = Keymap(self, tr("Clip"), actions)
        self.setLayout(column(player))

    def showEvent(self, event: QShowEvent) -> None:
        for window in (self.picture_window, self.still_window):
            window.setVisible(window.is_open)

    def hideEvent(self, event: QHideEvent) -> None:
        """Hide the floating windows too, because a pause must hide the whole item."""
        for window in (self.picture_window, self.still_window):
            window.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._background.close()
        self.still_window.close()
        self.picture_window.close()
        self.player.close()

    def unpin(self) -> None:
        self._background.cancel()
        self.still_window.close()

    def _move(self) -> None:
        if self.picture_window.is_open:
            self.picture_window.close()
        else:
            self.picture_window.box.addWidget(self.player.pictures)
            self.picture_window.open(elsewhere=True)
            self.picture_moved.emit()

    def _take_picture_back(self) -> None:
        self.player.take_pictures_back()
        self.picture_moved.emit()

    def _pin_still(self) -> None:
        media, frame = self.player.media, self.player.shown_frame
        if media and frame is not None:
            self._background.start(lambda _: _full_size(media, frame), self._show_still)

    def _show_still(self, image: QImage) -> None:
        self.still.show_image(image, still=True)
        self.still.look_like(self.player.picture)
        self.still_window.open(elsewhere=False)
        self.still_window.setVisible(self.isVisible())


def _full_size(media: Media, frame: int) -> QImage:
    """Decode a frame at full size for zooming. The player holds it only as large as it is shown."""
    with closing(open_source(media)) as source:
        picture = next(each for number, each in source.frames_towards(frame, frame) if number >= frame)
        pixels = picture.pixels()
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, width * 3, QImage.Format.Format_RGB888).copy()
