"""This module shows the errors that nothing else caught, from any thread."""

import sys
import threading
import time
import traceback
from typing import Self

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMessageBox

from egolink_desktop.model.error_log import log_error
from egolink_desktop.model.errors import UserError
from egolink_desktop.study import StudyLost
from egolink_desktop.ui.mailbox import Mailbox
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import confirm, tell
from egolink_desktop.ui.window import MainWindow

BURST_SECONDS = 10  # unexpected errors closer together than this are shown once


class ErrorReporter(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._burst_ends = 0.0
        self._logged: set[object] = set()
        self._mailbox = Mailbox(self)

    def install(self) -> Self:
        sys.excepthook = lambda kind, error, trace: self.report(error)
        threading.excepthook = lambda found: self.report(found.exc_value)
        return self

    def report(self, error: BaseException | None) -> None:
        """Show an error soon. It waits even on the window's thread, where a box cannot open during painting."""
        self._mailbox.post(self._report, error)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
        elif isinstance(error, UserError):
            self._explain(error)
        else:
            self._apologize(error)

    def _explain(self, error: UserError) -> None:
        text = say(error.message)
        if self._is_showing(text):
            return
        parent = QApplication.activeModalWidget() or self._window
        if isinstance(error, StudyLost) and self._window.can_restore(path := error.path):
            confirm(parent, text, tr("Restore a backup…"), lambda: self._window.choose_backup(path))
        else:
            tell(parent, tr("EgoLink Desktop"), text)

    def _apologize(self, error: BaseException) -> None:
        begins_burst = time.monotonic() >= self._burst_ends
        self._burst_ends = time.monotonic() + BURST_SECONDS
        if begins_burst:
            self._logged.clear()
        origin = (type(error), *(line for _, line in traceback.walk_tb(error.__traceback__)))
        if origin in self._logged:
            return
        self._logged.add(origin)
        text = tr(
            "Something went wrong, but your saved work is safe and you can carry on.\n\n{error}\n\n"
            "The details are in {log}",
            error=f"{type(error).__name__}: {error}"[:300],
            log=log_error(error),
        )
        if begins_burst and not self._is_showing(text):
            tell(QApplication.activeModalWidget() or self._window, tr("EgoLink Desktop"), text)

    def _is_showing(self, text: str) -> bool:
        return any(box.isVisible() and box.text() == text for box in self._window.findChildren(QMessageBox))
