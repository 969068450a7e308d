"""A dialog that asks for one line of text."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, label, named, row


class AskText(QDialog):
    """It stays open, with its text, if `store` fails. `more` is shown under the line."""

    def __init__(
        self,
        parent: QWidget,
        question: str,
        verb: str,
        store: Callable[[str], object],
        *more: QWidget,
        needed: bool = True,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(verb)
        self.setMinimumWidth(440)
        self._store = store
        self.entry = named(QLineEdit(), question)
        go = button(verb, self._finish, role="primary")
        go.setDefault(True)
        go.setEnabled(not needed)
        self.entry.textChanged.connect(lambda text: go.setEnabled(bool(text.strip()) or not needed))
        buttons = row(None, button(tr("Cancel"), self.reject), go)
        self.setLayout(
            column(label(question, "heading", wrap=True), self.entry, *more, buttons, margin=16, spacing=12)
        )

    def _finish(self) -> None:
        self._store(self.entry.text().strip())
        self.accept()
