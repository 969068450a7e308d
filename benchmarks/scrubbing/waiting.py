"""Waits that keep the window's events running, and notice when they stall."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QEventLoop, Qt, QTimer


class Heartbeat:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.longest_stall = 0.0
        self._last = perf_counter()

    def wait_for(self, condition: Callable[[], object], patience: float = 20) -> bool:
        deadline, loop = perf_counter() + patience, QEventLoop()

        def beat() -> None:
            now = perf_counter()
            self.longest_stall, self._last = max(self.longest_stall, now - self._last), now
            if condition() or now >= deadline:
                loop.quit()

        timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(beat)
        timer.start()
        loop.exec()
        timer.stop()
        return bool(condition())

    def pause(self, seconds: float) -> None:
        self.wait_for(lambda: False, seconds)

    def pause_until(self, moment: float) -> None:
        self.pause(moment - perf_counter())
