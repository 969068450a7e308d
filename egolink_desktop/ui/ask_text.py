"""This module asks for one line of text."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from egolink_desktop.ui.forms import Dialog, default_button, line_edit
from egolink_desktop.ui.widgets import column, label


class AskText(Dialog):
    """This dialog stays open, with its text, if `store` fails. `more` is shown under the line."""

    def __init__(
        self,
        parent: QWidget,
        question: str,
        verb: str,
        store: Callable[[str], object],
        *more: QWidget,
        needed: bool = True,
    ) -> None:
        super().__init__(parent, verb)
        self.setMinimumWidth(440)
        self._store = store
        self.entry = line_edit(question)
        go = default_button(verb, self._finish)
        go.setEnabled(not needed)
        self.entry.textChanged.connect(lambda text: go.setEnabled(bool(text.strip()) or not needed))
        title = label(question, "heading", wrap=True)
        self.setLayout(column(title, self.entry, *more, self.cancel_and(go), margin=16, spacing=12))

    def _finish(self) -> None:
        self._store(self.entry.text().strip())
        self.accept()
