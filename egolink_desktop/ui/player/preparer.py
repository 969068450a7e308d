"""Gets the clips that come next ready, in whatever time the open one leaves."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from egolink_desktop.media.preparation import Head, prepare_clip, read_head
from egolink_desktop.model.clips import Media
from egolink_desktop.model.error_log import log_error
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled, Progress

CLIPS_AHEAD = 3
AFTER_PAINTING_MS = 60  # how long a page waits before it looks up the clips that come next
PASSING_THROUGH = 0.3  # seconds; a clip that is left sooner than this starts no long work
_HEADS = 2
_POLL = 0.02  # seconds

Analysis = Callable[[Media, Progress], object]


def lower_priority(by: int = 10) -> None:
    """Of this thread. Not the lowest: starved while it holds the GIL, it would stall the window."""
    if sys.platform == "linux":  # elsewhere this would apply to the whole process
        os.nice(by)


def give_way(busy: Callable[[], bool], stop: threading.Event) -> None:
    """Returns once nothing is `busy`. Raises `Cancelled` on `stop`."""
    while busy() and not stop.wait(_POLL):
        pass
    if stop.is_set():
        raise Cancelled


@contextmanager
def _logged() -> Iterator[None]:
    """What is wrong with a clip is said when it is opened. Any other error is the program's, and is logged."""
    try:
        yield
    except (Cancelled, UserError):
        pass
    except Exception as error:
        log_error(error)


class Preparer:
    """Everything waits while the player is `seeking`; long work also while it is `building` its preview."""

    def __init__(self, seeking: Callable[[], bool], building: Callable[[], bool]) -> None:
        self._seeking, self._building = seeking, building
        self._heads: dict[Media, Head] = {}
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def head(self, media: Media) -> Head | None:
        return self._heads.get(media)

    def prepare(self, upcoming: Sequence[Media], analyses: Sequence[Analysis]) -> None:
        self.stop()
        clips = list(dict.fromkeys(upcoming))[:CLIPS_AHEAD]
        self._heads = {media: head for media in clips[:_HEADS] if (head := self.head(media))}
        if clips:
            self._stop = threading.Event()
            work = (clips, analyses, self._heads, self._stop)
            thread = threading.Thread(target=self._run, args=work, name="preparer", daemon=True)
            self._threads = [*(other for other in self._threads if other.is_alive()), thread]
            thread.start()

    def stop(self) -> None:
        self._stop.set()

    def close(self) -> None:
        self.prepare((), ())
        for thread in self._threads:
            thread.join()

    def _run(
        self,
        clips: list[Media],
        analyses: Sequence[Analysis],
        heads: dict[Media, Head],
        stop: threading.Event,
    ) -> None:
        def after_seeks(*_: int) -> None:
            give_way(self._seeking, stop)

        def when_idle(*_: int) -> None:
            give_way(lambda: self._seeking() or self._building(), stop)

        lower_priority()
        for media in clips[:_HEADS]:
            with _logged():
                after_seeks()
                if media not in heads or not heads[media].is_fresh():
                    heads[media] = read_head(media, after_seeks)
        stop.wait(PASSING_THROUGH)
        for media in clips:
            for work in (prepare_clip, *analyses):
                with _logged():
                    when_idle()
                    work(media, when_idle)
