"""This module lets the player's threads wait for a change and be told to stop."""

import threading
from collections.abc import Callable

from egolink_desktop.model.progress import Cancelled


class Worker:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._stopped = False

    def stop(self) -> None:
        """Tell the thread to end, and return at once."""
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def _raise_if_stopped(self, *_: int) -> None:
        if self._stopped:
            raise Cancelled

    def _wait(self, until: Callable[[], object], seconds: float | None = None) -> bool:
        """Return whether the condition came true in time. Raise `Cancelled` once stopped."""
        with self._changed:
            has_come = self._changed.wait_for(lambda: self._stopped or until(), seconds)
        self._raise_if_stopped()
        return bool(has_come)
