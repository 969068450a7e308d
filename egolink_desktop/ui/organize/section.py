"""This module holds what the organizer's screens have in common."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLayout, QWidget

from egolink_desktop.model.progress import Progress
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import hint
from egolink_desktop.ui.jobs import Background
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.widgets import Part, column, label, row

_T = TypeVar("_T")


class Section(QWidget):
    """An organizer's screen is built each time that it is opened, so it shows the study as it is."""

    reading = Signal()  # it reads the study, as it does after each change that it makes

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study = study
        self.background = Background(self)

    def load(self, work: Callable[[Study, Progress], _T], done: Callable[[_T], object]) -> None:
        self.reading.emit()
        self.background.start(on_study(self.study, work), done)

    def lay_out(self, title: str, about: str | QWidget, *parts: Part, buttons: QLayout | None = None) -> None:
        """Put the title, a line about the screen and its buttons above the parts."""
        below = hint(about) if isinstance(about, str) else about
        titles = column(label(title, "title"), below, spacing=2)
        top = row((titles, 1), row() if buttons is None else buttons)
        self.setLayout(column(top, *parts, margin=20, spacing=14))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.background.close()
