"""This module builds previews of the open clip and of the queue on a thread of its own, while the player is idle."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, TypeVar

from egolink_desktop.media.cache import capacity
from egolink_desktop.media.picture import Room
from egolink_desktop.media.preparation import prepare_clip
from egolink_desktop.media.preview import Preview
from egolink_desktop.model.clips import Media
from egolink_desktop.model.error_log import log_error
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled, Progress
from egolink_desktop.ui.player.worker import Worker

CLIPS_AHEAD = 300  # that a page names; the cache decides how many are prepared
AFTER_PAINTING_MS = 60  # how long a page waits before it looks them up
_PASSING_THROUGH = 0.3  # seconds; a clip or a size that is left sooner than this starts no work
_POLL = 0.02  # seconds
# Of the cache. The rest is for lanes, and for what was open a moment ago.
_QUEUE_SHARE, _CLIP_SHARE = 0.8, 0.25

_T = TypeVar("_T")
Analysis = Callable[[Media, Progress], object]


def lower_priority(by: int = 10) -> None:
    """Lower this thread's priority. At the lowest, it could starve while holding the GIL and stall the window."""
    if sys.platform == "linux":  # elsewhere this would apply to the whole process
        os.nice(by)


@dataclass(frozen=True, eq=False)
class _Plan:
    room: Room
    open: Media | None = None
    upcoming: Callable[[], Sequence[Media]] = tuple
    analyses: Sequence[Analysis] = ()


class Preparer(Worker):
    """This worker builds previews. A change of plan restarts it, which costs little where clips are ready.

    `report` is called on its thread, with all the clips that are ready.
    """

    def __init__(
        self,
        room: Room,
        seeking: Callable[[], bool],
        playhead: Callable[[], int],
        report: Callable[[frozenset[Media]], None],
    ) -> None:
        super().__init__()
        self._seeking, self._playhead, self._report = seeking, playhead, report
        self._plan = _Plan(room)
        self._is_past_open_clip = False
        self._ready: frozenset[Media] = frozenset()
        self._thread = threading.Thread(target=self._run, name="preparer", daemon=True)

    def set_open(self, media: Media | None) -> None:
        self._change(open=media)

    def set_room(self, room: Room) -> None:
        if room != self._plan.room:
            self._change(room=room)

    def prepare(self, upcoming: Iterable[Media], analyses: Sequence[Analysis]) -> None:
        """Set the queue. `upcoming` is read on the preparer's thread, so it may look for files."""
        self._change(upcoming=cache(lambda: list(dict.fromkeys(upcoming))), analyses=analyses)

    def missed(self) -> None:
        """Start again, because the playhead has left what was prepared of a long clip or the cache was emptied."""
        if self._is_past_open_clip:
            self._change()

    def close(self) -> None:
        self.stop()
        if self._thread.ident:
            self._thread.join()

    def _change(self, **changes: Any) -> None:
        with self._changed:
            self._plan, self._is_past_open_clip = replace(self._plan, **changes), False
            self._changed.notify()
            if not self._thread.ident and (self._plan.open or "upcoming" in changes):
                self._thread.start()

    def _sleep(self, plan: _Plan, seconds: float | None) -> None:
        if self._wait(lambda: self._plan is not plan, seconds):
            raise Cancelled

    def _run(self) -> None:
        lower_priority()
        while not self._stopped:
            with suppress(Cancelled):
                self._sleep(plan := self._plan, _PASSING_THROUGH)
                with suppress(OSError):  # without a cache the player is slower, and nothing else
                    self._follow(plan)
                self._sleep(plan, None)

    def _follow(self, plan: _Plan) -> None:
        def when_idle(*_: int) -> None:
            self._sleep(plan, 0)
            while self._seeking():
                self._sleep(plan, _POLL)

        def attempt(work: Callable[[], _T]) -> _T | None:
            """Run the work when idle. A clip's own faults are reported when it is opened; others are logged."""
            when_idle()
            try:
                return work()
            except (UserError, FileNotFoundError):
                pass
            except (Cancelled, OSError):
                raise
            except Exception as error:
                log_error(error)
            return None

        upcoming = [each for each in plan.upcoming() if each != plan.open]
        clips, cache_bytes = [*filter(None, [plan.open]), *upcoming], capacity()
        left, most = _QUEUE_SHARE * cache_bytes, _CLIP_SHARE * cache_bytes
        self._set_ready(self._ready.intersection(clips))
        for media in upcoming[:1]:  # its first frames, in case it is opened before its turn has come
            attempt(partial(prepare_clip, media, plan.room, when_idle, 1))
        for media in clips:
            if attempt(partial(_is_ready, media, plan.room, most)) is False:
                self._set_ready(self._ready - {media})
            playhead = self._playhead if media == plan.open else lambda: 0
            size = attempt(partial(prepare_clip, media, plan.room, when_idle, min(most, left), playhead))
            self._is_past_open_clip |= size is not None and media == plan.open
            if size is not None and attempt(partial(_is_ready, media, plan.room, most)):
                self._set_ready(self._ready | {media})
            if (left := left - (size or 0)) <= 0:
                return
            for analysis in plan.analyses if media != plan.open else ():
                attempt(partial(analysis, media, when_idle))

    def _set_ready(self, ready: frozenset[Media]) -> None:
        if ready != self._ready:
            self._ready = ready
            self._report(ready)


def _is_ready(media: Media, room: Room, most_bytes: float) -> bool:
    return Preview(media).nearest_gap(0, room, most_bytes) is None
