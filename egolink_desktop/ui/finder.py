"""This module opens a study that was double-clicked on macOS, which sends an event instead of an argument."""

from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from egolink_desktop.study import SUFFIX
from egolink_desktop.ui.window import MainWindow


class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            for window in self.topLevelWidgets():
                if isinstance(window, MainWindow):
                    open_from_finder(window, Path(event.file()))
            return True
        return super().event(event)


def open_from_finder(window: MainWindow, path: Path) -> None:
    # The command's own arguments arrive this way too. One person's window cannot open another study.
    already_open = window.study and window.study.path.resolve() == path.resolve()
    if path.suffix == SUFFIX and not already_open and "open" in window.keymap.actions:
        window.open_study(path)
