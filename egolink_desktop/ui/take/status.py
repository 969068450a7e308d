"""This module draws the line above an item, which shows what is left to watch, the countdown, and the flag."""

import math
from collections.abc import Callable

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.take.remarks import Confidence
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import label, row

_HURRY_SECONDS = 10


class Status(QWidget):
    def __init__(self, flag: Callable[[], object]) -> None:
        super().__init__()
        self.to_watch, self.countdown = label(role="warning"), label(role="heading")
        font = self.countdown.font()
        font.setFeature(QFont.Tag("tnum"), 1)
        self.countdown.setFont(font)
        self.confidence = Confidence()  # for tasks; a question has its own beside the choices
        action = Action("flag", tr("Flag this item"), ("Alt+B",), flag, "flag-outline", while_typing=True)
        self._flag = Keymap(self, tr("Item"), [action]).text_button("flag")
        self.setLayout(row(self.to_watch, self.confidence, self.countdown, self._flag, spacing=16))

    def show_flagged(self, flagged: bool) -> None:
        self._flag.setText(tr("Flagged") if flagged else tr("Flag this item"))

    def show_played(self, share: float | None) -> None:
        """Show the share of the clip that has been played, or nothing if it is None."""
        self.to_watch.setVisible(share is not None)
        if share is not None:
            percent = int(share * 100)
            self.to_watch.setText(tr("Play the whole clip first: {percent}% so far", percent=percent))

    def show_time(self, left: float | None) -> None:
        self.countdown.setVisible(left is not None)
        if left is not None:
            minutes, seconds = divmod(math.ceil(left), 60)
            self.countdown.setText(tr("{time} left", time=f"{minutes}:{seconds:02}"))
            style = f"color: {colours().bad}" if left <= _HURRY_SECONDS else ""
            if style != self.countdown.styleSheet():
                self.countdown.setStyleSheet(style)
