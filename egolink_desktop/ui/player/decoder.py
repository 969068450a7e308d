"""The threads that decode one open clip. The latest request wins."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass

from egolink_desktop.media.index import FrameIndex
from egolink_desktop.media.picture import Picture
from egolink_desktop.media.preparation import Head
from egolink_desktop.media.preview import Preview
from egolink_desktop.media.reader import FrameReader
from egolink_desktop.media.source import FrameSource, open_source
from egolink_desktop.media.video import early_picture
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled
from egolink_desktop.ui.player.heap import return_freed_memory
from egolink_desktop.ui.player.preparer import PASSING_THROUGH, give_way, lower_priority
from egolink_desktop.ui.player.presenter import Presenter, Request, Room, Shot, image_of

# In seconds. Decoding takes every core, so it lets a picture at hand be painted, or a drag or held key end.
_TIME_TO_PAINT = 0.014
_TIME_TO_PAINT_A_PAGE = 0.04
_RUN_GAP = 0.07
_GLIMPSE_EVERY = 0.1
_KEPT_BEHIND = 8  # frames before a seek's target that are never skipped, for the first steps back


@dataclass(frozen=True)
class Opened:
    index: FrameIndex
    sound_origin: float | None


Report = Opened | Shot | UserError


def _rest_before(request: Request, reader: FrameReader, preview: Preview) -> float:
    if request.flowing:
        return 0
    if not request.onward and preview.has(request.frame):
        return _RUN_GAP if request.in_a_run else _TIME_TO_PAINT
    return _TIME_TO_PAINT if reader.cached(request.frame) else 0


class Decoder:
    """`report` is called on other threads. Only an `early` shot can come before `Opened`."""

    def __init__(
        self,
        media: Media,
        head: Head | None,
        report: Callable[["Decoder", Report], None],
        room: Callable[[], Room],
    ) -> None:
        self.media = media
        self.building = True  # the preview has gaps near the playhead
        self._head = head
        self._report = report
        self._presenter = Presenter(lambda shot: report(self, shot), room)
        self._changed = threading.Condition()
        self._request = Request(0, 0, 0.0)
        self._served: Request | None = None
        self._glimpsed_at = 0.0
        self._stopped = threading.Event()
        self.thread = threading.Thread(target=self._run, name="decoder", daemon=True)
        self.thread.start()

    def request(self, frame: int, *, flowing: bool = False) -> None:
        last, now = self._request, time.monotonic()
        onward, in_a_run = 0 <= frame - last.frame <= 2, now - last.at < _RUN_GAP
        request = Request(last.serial + 1, frame, now, flowing, onward, in_a_run)
        self._presenter.ask(request)
        with self._changed:
            self._request = request
            self._changed.notify_all()

    def is_seeking(self) -> bool:
        """Whether the person is waiting for a frame, or about to ask for another."""
        request = self._request
        recent = not request.flowing and time.monotonic() - request.at < _RUN_GAP
        return not self._stopped.is_set() and (request is not self._served or recent)

    def stop(self) -> None:
        """Returns at once; the threads end within a frame."""
        self._presenter.stop()
        with self._changed:
            self._stopped.set()
            self._changed.notify_all()

    def _check(self, *_: int) -> None:
        if self._stopped.is_set():
            raise Cancelled

    def _wait_for_other_than(self, request: Request | None, seconds: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._stopped.is_set() or self._request is not request, seconds)
        self._check()

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Cancelled:
            pass
        except UserError as error:
            self._report(self, error)
        except Exception as error:
            failure = UserError("The clip cannot be played: {reason}", reason=error)
            self._report(self, failure.at(self.media.files[0]))

    def _run(self) -> None:
        self._guarded(self._open)
        self.building, self._head = False, None
        self._presenter.forget()
        return_freed_memory()

    def _open(self) -> None:
        head = self._head if self._head and self._head.is_fresh() else None
        if head:
            self._show_early(head.picture)
            self._report(self, Opened(head.index, head.sound_origin))
            self._stopped.wait(_TIME_TO_PAINT_A_PAGE)
        elif self.media.rate is None and (picture := early_picture(self.media.files[0])):
            self._show_early(picture)
        with closing(open_source(self.media, self._check)) as source:
            reader, preview = FrameReader(source), Preview(self.media)
            jobs = {
                "presenter": lambda: self._presenter.run(reader, preview),
                "preview": lambda: self._build(preview),
            }
            threads = [
                threading.Thread(None, self._guarded, name, [jobs[name]], daemon=True) for name in jobs
            ]
            for thread in threads:
                thread.start()
            try:
                # FFmpeg's threads start at the first frame and inherit this, so they yield to showing a preview.
                lower_priority(by=6)
                reader.advance(0, 0)
                if not head:
                    self._report(self, Opened(source.index, source.sound_origin))
                self._serve(reader, preview)
            finally:
                self.stop()
                for thread in threads:
                    thread.join()

    def _show_early(self, picture: Picture) -> None:
        self._report(self, Shot(0, image_of(picture.pixels("bgra")), sharp=True, early=True))

    def _serve(self, reader: FrameReader, preview: Preview) -> None:
        self._served = self._request if self._request.serial == 0 else None
        while True:
            self._wait_for_other_than(self._served)
            request = self._request
            if rest := _rest_before(request, reader, preview):
                self._wait_for_other_than(request, rest)
                if self._request is not request:
                    continue
            if self._fetch(request, reader, preview):
                self._served = request
                with suppress(UserError):  # damage is reported when someone asks to see it
                    self._fill(request, reader)

    def _fetch(self, request: Request, reader: FrameReader, preview: Preview) -> bool:
        frame = request.frame
        while (picture := reader.cached(frame)) is None:
            self._check()
            passed = reader.advance(frame, frame, keep_from=frame - _KEPT_BEHIND)
            # Playback that outruns the decoder must not keep it from ever finishing a frame.
            if self._request is not request and not self._request.flowing and passed[0] != frame:
                now = time.monotonic()
                if request.in_a_run and now - self._glimpsed_at > _GLIMPSE_EVERY and not preview.has(frame):
                    self._glimpsed_at = now
                    self._presenter.offer(request, *passed)  # a drag would otherwise hold the old picture
                return False
        self._presenter.offer(request, frame, picture)
        return True

    def _fill(self, request: Request, reader: FrameReader) -> None:
        while self._request is request:
            self._check()
            goal = reader.worth_fetching(request.frame, behind=not request.flowing)
            if goal is None:
                return
            reader.advance(goal, request.frame, keep_from=request.frame - reader.reach_behind)

    def _build(self, preview: Preview) -> None:
        if self._stopped.wait(PASSING_THROUGH):
            return
        lower_priority()
        # Without a preview the player is slower, and nothing else.
        with (
            suppress(UserError, OSError),
            closing(open_source(self.media, self._give_way, background=True)) as source,
        ):
            while True:
                self._build_nearest(preview, source)
        self.building = False

    def _build_nearest(self, preview: Preview, source: FrameSource) -> None:
        self._give_way()
        seen = self._request
        gap = preview.nearest_gap(seen.frame, len(source.index))
        self.building = gap is not None
        if gap is None:
            # Looking again only now and then keeps this thread out of the way of seeks.
            self._stopped.wait(PASSING_THROUGH)
            self._wait_for_other_than(seen)
        else:
            for _ in preview.build(source, gap):
                self._give_way()

    def _give_way(self, *_: int) -> None:
        give_way(self.is_seeking, self._stopped)
