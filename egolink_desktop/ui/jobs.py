"""This module runs work off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled, Progress
from egolink_desktop.ui.mailbox import Mailbox
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, label, named, row

_T = TypeVar("_T")
Work = Callable[[Progress], _T]
Done = Callable[[_T], object]
_Refused = Callable[[UserError], object] | None
_Failed = Callable[[Exception], object] | None


def settle(outcome: Future[_T], work: Callable[[], _T]) -> None:
    """Do the work, and put its result or its error into `outcome`."""
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)


class _Job(Thread):
    def __init__(self, work: Work[Any], on_end: Callable[["_Job"], object]) -> None:
        super().__init__()
        self._work, self._on_end = work, on_end
        self.outcome: Future[Any] = Future()
        self.stop_wanted = False
        self.progress = (0, 0)

    def run(self) -> None:
        settle(self.outcome, partial(self._work, self._report))
        self._on_end(self)

    def _report(self, done: int, total: int) -> None:
        self.progress = (done, total)
        if self.stop_wanted:
            raise Cancelled


class Background(QObject):
    """This runs the latest piece of work that it was given, and hands the result to the window's thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._mailbox = Mailbox(self)
        self._running: set[_Job] = set()
        self._latest: _Job | None = None

    @property
    def busy(self) -> bool:
        return self._latest is not None

    @property
    def progress(self) -> tuple[int, int]:
        return self._latest.progress if self._latest else (0, 0)

    def start(self, work: Work[_T], done: Done[_T], failed: _Failed = None) -> None:
        self.cancel()
        job = self._latest = _Job(work, partial(self._mailbox.post, self._collect, done, failed))
        self._running.add(job)
        job.start()

    def ask_to_stop(self) -> None:
        """Ask the work to stop. Unlike `cancel`, this still reports how it ended."""
        if self._latest:
            self._latest.stop_wanted = True

    def cancel(self) -> None:
        self.ask_to_stop()
        self._latest = None

    def close(self) -> None:
        self.cancel()
        for job in self._running:
            job.join()
        self._running.clear()

    def _collect(self, done: Done[Any], failed: _Failed, job: _Job) -> None:
        job.join()
        self._running.discard(job)
        if job is self._latest:
            self._latest = None
            if failed and isinstance(error := job.outcome.exception(), Exception):
                failed(error)
            else:
                done(job.outcome.result())


class ProgressDialog(QDialog):
    """This dialog holds the window during long work, with a bar and Cancel."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self.background = Background(self)
        self._bar = named(QProgressBar(), title)
        cancel = button(tr("Cancel"), self.reject)
        self.setLayout(column(label(title, "heading"), self._bar, row(None, cancel), margin=20, spacing=14))
        self._poll = QTimer(self, interval=80)
        self._poll.timeout.connect(self._show_progress)
        self._poll.start()
        self._show_progress()

    def _show_progress(self) -> None:
        done, total = self.background.progress
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def reject(self) -> None:
        self.background.ask_to_stop()

    def dismiss(self) -> None:
        self._poll.stop()
        self.accept()
        self.deleteLater()


def run_job(parent: QWidget, title: str, work: Work[_T], done: Done[_T], refused: _Refused = None) -> None:
    """Run `work` behind a progress dialog. A `UserError` goes to `refused`, if that is given."""
    dialog = ProgressDialog(parent, title)

    def succeed(result: _T) -> None:
        dialog.dismiss()
        done(result)

    def fail(error: Exception) -> None:
        dialog.dismiss()
        if refused and isinstance(error, UserError):
            refused(error)
        elif not isinstance(error, Cancelled):
            raise error

    dialog.open()
    dialog.background.start(work, succeed, fail)
