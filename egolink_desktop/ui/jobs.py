"""This module runs work off the window's thread."""

from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from egolink_desktop.model.progress import Cancelled, Progress
from egolink_desktop.ui.mailbox import Mailbox
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, label, named, row

_T = TypeVar("_T")


class _Job(Thread):
    def __init__(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None,
        on_end: Callable[["_Job"], object],
    ) -> None:
        super().__init__()
        self._on_end = on_end
        self._work = work
        self._done = done
        self._failed = failed
        self._result: Any = None
        self._error: Exception | None = None
        self.stop_wanted = False
        self.progress = (0, 0)

    def run(self) -> None:
        try:
            self._result = self._work(self._report)
        except Exception as error:
            self._error = error
        self._on_end(self)

    def _report(self, done: int, total: int) -> None:
        self.progress = (done, total)
        if self.stop_wanted:
            raise Cancelled

    def deliver(self) -> None:
        if self._error is None:
            self._done(self._result)
        elif self._failed is not None:
            self._failed(self._error)
        else:
            raise self._error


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

    def start(
        self,
        work: Callable[[Progress], _T],
        done: Callable[[_T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        self.cancel()
        job = self._latest = _Job(work, done, failed, partial(self._mailbox.post, self._collect))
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

    def _collect(self, job: _Job) -> None:
        job.join()
        self._running.discard(job)
        if job is self._latest:
            self._latest = None
            job.deliver()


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


def run_job(
    parent: QWidget,
    title: str,
    work: Callable[[Progress], _T],
    done: Callable[[_T], object],
    failed: Callable[[Exception], object] | None = None,
) -> None:
    """Run `work` behind a progress dialog. An error goes to `failed`, or else to the application's hook."""
    dialog = ProgressDialog(parent, title)

    def succeed(result: _T) -> None:
        dialog.dismiss()
        done(result)

    def fail(error: Exception) -> None:
        dialog.dismiss()
        if isinstance(error, Cancelled):
            return
        if failed is None:
            raise error
        failed(error)

    dialog.open()
    dialog.background.start(work, succeed, fail)
