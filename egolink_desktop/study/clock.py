"""This module gives the time of an act, by which acts and backups are put in order."""

import threading
from datetime import UTC, datetime, timedelta

_lock = threading.Lock()
_tick: datetime | None = None
_repeats = 0


def instant() -> datetime:
    """Return the time. Readings within one tick still differ: before Python 3.13, a tick on Windows takes 16 ms."""
    global _tick, _repeats
    with _lock:
        tick = datetime.now(UTC)
        _tick, _repeats = tick, _repeats + 1 if tick == _tick else 0
        return tick + timedelta(microseconds=_repeats)
