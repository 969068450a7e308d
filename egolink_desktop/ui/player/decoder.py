"""The threads that decode one open clip. The latest request wins."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass

from PySide6.QtGui import QImage

from egolink_desktop.media.index import FrameIndex
from egolink_desktop.media.picture import Pixels
from egolink_desktop.media.preview import Preview
from egolink_desktop.media.reader import FrameReader
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled

# With fewer frames than this to decode, a preview would only flicker.
_WORTH_A_PREVIEW = 4
_PREVIEW_DELAY = 0.3  # seconds; a clip that is only passed through is not prepared


@dataclass(frozen=True)
class Opened:
    index: FrameIndex
    sound_origin: float | None


@dataclass(frozen=True)
class Shot:
    frame: int
    image: QImage
    sharp: bool


@dataclass(frozen=True, eq=False)
class _Request:
    frame: int
    flowing: bool = False  # it follows from the last by playing, not by a jump


Report = Opened | Shot | UserError


def _image(pixels: Pixels) -> QImage:
    height, width = pixels.shape[:2]
    return QImage(pixels.data, width, height, pixels.strides[0], QImage.Format.Format_RGB32).copy()


class Decoder:
    """`report` is called on the decoding thread: first with `Opened`, then with what was asked for."""

    def __init__(self, media: Media, report: Callable[["Decoder", Report], None]) -> None:
        self.media = media
        self._report = report
        self._changed = threading.Condition()
        self._request: _Request | None = None
        self._served: _Request | None = None
        self._stopped = threading.Event()
        self.thread = threading.Thread(target=self._run, name="decoder", daemon=True)
        self.thread.start()

    def request(self, frame: int, *, flowing: bool = False) -> None:
        with self._changed:
            self._request = _Request(frame, flowing)
            self._changed.notify_all()

    def stop(self) -> None:
        """Returns at once; the thread ends within a frame."""
        with self._changed:
            self._stopped.set()
            self._changed.notify_all()

    def _check(self, *_: int) -> None:
        if self._stopped.is_set():
            raise Cancelled

    def _wait_for(self, condition: Callable[[], bool]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._stopped.is_set() or condition())
        self._check()

    def _run(self) -> None:
        try:
            with closing(open_source(self.media, self._check)) as source:
                reader, preview = FrameReader(source), Preview(self.media)
                reader.advance(0, 0)
                self._report(self, Opened(source.index, source.sound_origin))
                builder = threading.Thread(target=self._build, args=[preview], name="preview", daemon=True)
                builder.start()
                try:
                    self._serve(reader, preview)
                finally:
                    self.stop()
                    builder.join()
        except Cancelled:
            pass
        except UserError as error:
            self._report(self, error)
        except Exception as error:
            failure = UserError("The clip cannot be played: {reason}", reason=error)
            self._report(self, failure.at(self.media.files[0]))

    def _serve(self, reader: FrameReader, preview: Preview) -> None:
        while True:
            self._wait_for(lambda: self._request is not self._served)
            request = self._request
            assert request is not None
            if self._show(request, reader, preview):
                with self._changed:
                    self._served = request
                    self._changed.notify_all()
                with suppress(UserError):  # damage is reported when someone asks to see it
                    self._fill(request, reader)

    def _show(self, request: _Request, reader: FrameReader, preview: Preview) -> bool:
        frame = request.frame
        if reader.cost(frame) >= _WORTH_A_PREVIEW and not request.flowing:
            pixels = preview.read(frame)
            if pixels is not None:
                self._report(self, Shot(frame, _image(pixels), sharp=False))
        while (picture := reader.cached(frame)) is None:
            self._check()
            latest = self._request
            # Playback that outruns the decoder must not keep it from ever finishing a frame.
            if latest is not request and latest is not None and not latest.flowing:
                return False
            reader.advance(frame, frame)
        self._report(self, Shot(frame, _image(picture.pixels("bgra")), sharp=True))
        return True

    def _fill(self, request: _Request, reader: FrameReader) -> None:
        while self._request is request:
            self._check()
            goal = reader.worth_fetching(request.frame, behind=not request.flowing)
            if goal is None:
                return
            reader.advance(goal, request.frame)

    def _build(self, preview: Preview) -> None:
        if self._stopped.wait(_PREVIEW_DELAY):
            return
        # Without a preview the player is slower, and nothing else.
        with (
            suppress(Cancelled, UserError, OSError),
            closing(open_source(self.media, self._check, background=True)) as source,
        ):
            while True:
                self._wait_for(self._is_idle)
                seen = self._request
                gap = preview.nearest_gap(seen.frame if seen else 0, len(source.index))
                if gap is None:
                    self._wait_for_other_than(seen)
                    continue
                for _ in preview.build(source, gap):
                    self._wait_for(self._is_idle)

    def _wait_for_other_than(self, request: _Request | None) -> None:
        self._wait_for(lambda: self._request is not request)

    def _is_idle(self) -> bool:
        return self._request is self._served
