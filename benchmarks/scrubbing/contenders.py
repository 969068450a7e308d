"""The players. Each takes the same orders and notes every picture that it shows."""

import locale
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import cv2
import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QUrl
from PySide6.QtGui import QImage, QMouseEvent, QPainter
from PySide6.QtMultimedia import QMediaPlayer, QVideoFrame, QVideoSink
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.scrubbing.media import FPS, number_in
from egolink_desktop.model.clips import Media
from egolink_desktop.ui.player.panel import PlayerPanel

WINDOW = (1024, 576)


@dataclass
class Shown:
    at: float
    number: int | None  # read from the pixels, after the time was taken
    sharp: bool = True
    claimed: int | None = None  # what the player says it is
    approximate: bool = False


class Contender:
    """Orders may return at once; `shown` grows when the picture is there."""

    def __init__(self, window: QWidget, extra_height: int = 0) -> None:
        self.shown: list[Shown] = []
        self.window = window
        window.resize(WINDOW[0], WINDOW[1] + extra_height)
        window.show()
        QTest.qWaitForWindowExposed(window)

    def open(self, clip: Path) -> None:
        raise NotImplementedError

    def seek(self, frame: int) -> None:
        raise NotImplementedError

    def step(self, by: int, onto: int) -> None:
        self.seek(onto)

    def close(self) -> None:
        self.window.close()


class Egolink(Contender):
    """The clock stops at the end of the widget's paint event."""

    def __init__(self) -> None:
        self.panel = panel = PlayerPanel()
        super().__init__(panel, panel.time_bar.height() + panel.transport.sizeHint().height() + 8)
        panel.painted.connect(self._note)

    def open(self, clip):
        self.panel.open(Media((clip,)), clip.name)

    def seek(self, frame):
        self.panel.seek(frame / FPS)

    def step(self, by, onto):
        self.panel.step(by)

    def prepare(self, clips: list[Path]) -> None:
        self.panel.prepare([Media((clip,)) for clip in clips])

    @property
    def room(self) -> tuple[int, int]:
        return self.panel.picture.width(), self.panel.picture.height()

    def pixels(self) -> np.ndarray:
        """BGR, as it is on the screen."""
        image = self.panel.picture.grab(self.panel.picture.picture_rect().toRect()).toImage()
        rows = _rows(image.constBits(), image.height(), image.bytesPerLine())
        return rows[:, : 4 * image.width()].reshape(image.height(), -1, 4)[..., :3].copy()

    def point_at(self, frame: int, kind: QEvent.Type) -> None:
        bar, left, none = self.panel.time_bar, Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        place = QPointF(bar.x_of((frame + 0.5) / FPS), 10)
        changed = none if kind == QEvent.Type.MouseMove else left
        held = none if kind == QEvent.Type.MouseButtonRelease else left
        event = QMouseEvent(
            kind, place, bar.mapToGlobal(place), changed, held, Qt.KeyboardModifier.NoModifier
        )
        QApplication.sendEvent(bar, event)

    def _note(self, frame: int, sharp: bool) -> None:
        at, image = perf_counter(), self.panel.shown_image()
        green = _rows(image.constBits(), image.height(), image.bytesPerLine())[:, 1 : 4 * image.width() : 4]
        self.shown.append(Shown(at, number_in(green), sharp, frame, self.panel.picture.approximate))


class Mpv(Contender):
    """libmpv inside a Qt window, through python-mpv, with exact seeks and its own frame steps.

    It draws with its fast software scaler, as we do: emulated OpenGL would only slow it down.
    The clock stops when it reports the frame.
    """

    def __init__(self) -> None:
        import mpv

        super().__init__(QWidget())
        locale.setlocale(locale.LC_NUMERIC, "C")  # libmpv insists
        self._stepping_to: int | None = None
        self._player = player = mpv.MPV(
            wid=str(int(self.window.winId())),
            vo="x11",
            profile="sw-fast",
            ao="null",
            hr_seek="yes",
            pause=True,
            keep_open="always",
            force_window="immediate",
            osd_level=0,
            ytdl=False,
        )
        player.event_callback("playback-restart")(lambda _: self._note())
        player.observe_property("time-pos", self._moved)

    def open(self, clip):
        self._player.loadfile(str(clip))

    def seek(self, frame):
        self._player.command("seek", frame / FPS, "absolute+exact")

    def step(self, by, onto):
        self._stepping_to = onto if by > 0 else None
        self._player.command("frame-step" if by > 0 else "frame-back-step")

    def close(self):
        self._player.terminate()
        super().close()

    def _moved(self, _, seconds: float | None) -> None:
        if seconds is not None and round(seconds * FPS) == self._stepping_to:
            self._stepping_to = None
            self._note()

    def _note(self) -> None:
        at, shot = perf_counter(), self._player.command("screenshot-raw", "video")
        green = _rows(shot["data"], shot["h"], shot["stride"])[:, 1 : 4 * shot["w"] : 4]
        self.shown.append(Shown(at, number_in(green)))


class QtPlayer(Contender):
    """The clock stops when the frame reaches the video sink: converting and drawing it are not charged."""

    def __init__(self) -> None:
        super().__init__(QWidget())
        self._player, self._sink = QMediaPlayer(), QVideoSink()
        self._player.setVideoSink(self._sink)
        self._sink.videoFrameChanged.connect(self._note)

    def open(self, clip):
        self._player.setSource(QUrl.fromLocalFile(clip.resolve()))
        self._player.pause()

    def seek(self, frame):
        self._player.setPosition(round(1000 * (frame + 0.5) / FPS))

    def close(self):
        self._player.setSource(QUrl())
        super().close()

    def _note(self, frame: QVideoFrame) -> None:
        at = perf_counter()
        if frame.isValid() and frame.map(QVideoFrame.MapMode.ReadOnly):
            luma = _rows(frame.bits(0), frame.height(), frame.bytesPerLine(0))[:, : frame.width()]
            self.shown.append(Shown(at, number_in(luma)))
            frame.unmap()


class _Canvas(QWidget):
    image = QImage()

    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.image)


class OpenCv(Contender):
    """`VideoCapture`, scaled and painted in a plain widget. A step forward reads on and does not seek."""

    def __init__(self) -> None:
        super().__init__(_Canvas())
        self._capture = cv2.VideoCapture()

    def open(self, clip):
        self._capture.open(str(clip))
        self._show_next()

    def seek(self, frame):
        self._capture.set(cv2.CAP_PROP_POS_FRAMES, frame)
        self._show_next()

    def step(self, by, onto):
        if by > 0:
            self._show_next()
        else:
            self.seek(onto)

    def close(self):
        self._capture.release()
        super().close()

    def _show_next(self) -> None:
        pixels = cv2.cvtColor(cv2.resize(self._capture.read()[1], WINDOW), cv2.COLOR_BGR2BGRA)
        self._pixels = pixels  # the image only borrows them
        self.window.image = QImage(pixels.data, *WINDOW, QImage.Format.Format_RGB32)
        self.window.repaint()
        self.shown.append(Shown(perf_counter(), number_in(pixels[..., 1])))


def _rows(buffer, height: int, stride: int) -> np.ndarray:
    return np.frombuffer(buffer, np.uint8, height * stride).reshape(height, stride)


PEERS = {"mpv": Mpv, "QMediaPlayer": QtPlayer, "OpenCV": OpenCv}
