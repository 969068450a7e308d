"""Turns requests into images, on a thread that never waits for the video decoder."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QImage

from egolink_desktop.media.orientation import Pixels
from egolink_desktop.media.picture import Picture
from egolink_desktop.media.preview import Preview
from egolink_desktop.media.reader import FrameReader

# With fewer frames than this to decode, a preview would only flicker.
_WORTH_A_PREVIEW = 3
_PAINTING = 0.005  # seconds left to the window, to paint a frame
_SETTLING = 0.15  # seconds that a frame stays before it is worth its full size

Room = tuple[int, int] | None  # the pixels that the picture must fit, unless it is zoomed


@dataclass(frozen=True)
class Shot:
    frame: int
    image: QImage
    sharp: bool
    early: bool = False  # shown while the clip is still opening
    refined: bool = False  # the last shot again, at its full size


@dataclass(frozen=True, eq=False)
class Request:
    serial: int
    frame: int
    at: float  # when it was made
    flowing: bool = False  # it follows from the last by playing, not by a jump
    onward: bool = False  # it is just after the last
    in_a_run: bool = False  # of a drag or a held key


def image_of(pixels: Pixels) -> QImage:
    height, width = pixels.shape[:2]
    return QImage(pixels.data, width, height, pixels.strides[0], QImage.Format.Format_RGB32).copy()


def _fitting(picture: Picture, room: Room) -> float:
    return min(room[0] / picture.size[0], room[1] / picture.size[1]) if room else 1


class Presenter:
    """Shows the best picture at hand, and never an older request's after a newer one's.

    It scales pictures to their room, which is several times quicker here than while painting.
    """

    def __init__(self, report: Callable[[Shot], None], room: Callable[[], Room]) -> None:
        self._report, self._room = report, room
        self._reduced: tuple[int, Picture] | None = None
        self._following: int | None = None
        self._ready: dict[tuple[int, float], QImage] = {}  # at most one, by frame and scale
        self._changed = threading.Condition()
        self._asked: Request | None = None
        self._offered: tuple[Request, int, Picture] | None = None
        self._stopped = False
        self._shown = (-1, False)  # the request's serial, and whether its picture was sharp

    def ask(self, request: Request) -> None:
        with self._changed:
            self._asked = request
            self._changed.notify()

    def offer(self, request: Request, frame: int, picture: Picture) -> None:
        """The frame that was requested, or one on the way to it."""
        with self._changed:
            self._offered = (request, frame, picture)
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def forget(self) -> None:
        """One frame that is held keeps all of its decoder's buffers alive."""
        self._offered = self._reduced = None

    def run(self, reader: FrameReader, preview: Preview) -> None:
        while True:
            with self._changed:
                patience = _PAINTING if self._following is not None else _SETTLING if self._reduced else None
                self._changed.wait_for(lambda: self._stopped or self._asked or self._offered, patience)
                if self._stopped:
                    return
                asked, offered = self._asked, self._offered
                self._asked = self._offered = None
            if not asked and not offered:
                self._use_idle_time(reader)
            if asked and (picture := reader.cached(asked.frame)):
                self._show(asked, asked.frame, picture)
            elif asked and not asked.flowing and reader.cost(asked.frame) >= _WORTH_A_PREVIEW:
                self._show_preview(asked, preview)
            if offered:
                self._show(*offered)

    def _use_idle_time(self, reader: FrameReader) -> None:
        """First the next frame is made ready for a step forward, and then this one is given its full size."""
        if (following := self._following) is not None:
            self._following = None
            if picture := reader.cached(following):
                scale = min(1, _fitting(picture, self._room()))
                self._ready = {(following, scale): image_of(picture.pixels("bgra", scale))}
        elif self._reduced:
            (frame, full), self._reduced = self._reduced, None
            self._following = frame + 1 if not any(ready == frame + 1 for ready, _ in self._ready) else None
            self._report(Shot(frame, image_of(full.pixels("bgra")), sharp=True, refined=True))

    def _show(self, request: Request, frame: int, picture: Picture) -> None:
        sharp = frame == request.frame
        if (request.serial, sharp) > self._shown:
            self._shown = (request.serial, sharp)
            scale = min(1, _fitting(picture, self._room()))
            self._reduced = (frame, picture) if sharp and scale < 1 and not request.flowing else None
            self._following = frame + 1 if sharp and request.onward and not request.flowing else None
            image = self._ready.pop((frame, scale), None) or image_of(picture.pixels("bgra", scale))
            self._report(Shot(frame, image, sharp))

    def _show_preview(self, request: Request, preview: Preview) -> None:
        if request.serial > self._shown[0] and (picture := preview.picture(request.frame)):
            self._shown, self._reduced, self._following = (request.serial, False), None, None
            pixels = picture.pixels("bgra", _fitting(picture, self._room()))
            self._report(Shot(request.frame, image_of(pixels), sharp=False))
