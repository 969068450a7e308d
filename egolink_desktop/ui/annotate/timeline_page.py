"""This module gives a page's keys to its timeline whenever nobody is typing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.ui.timeline.view import Timeline


class TimelinePage(QWidget):
    """On this page, a click on anything that takes no focus, such as Play, ends the typing."""

    timeline: Timeline

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if hasattr(self, "timeline"):  # a page with no clips has none
            self.timeline.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        if hasattr(self, "timeline") and not event.spontaneous():
            self.timeline.setFocus()
