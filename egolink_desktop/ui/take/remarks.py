"""This module asks what a subject may add to an answer: how sure they are, and what is wrong with the item."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, label, named, row

_LEVELS = range(1, 6)
_LONGEST_REASON = 500


class Confidence(QWidget):
    rated = Signal(object)  # the level, or None when it is taken back

    def __init__(self) -> None:
        super().__init__()
        self._level: int | None = None
        keymap = Keymap(self, tr("Confidence"), map(self._action, _LEVELS))
        self._buttons = {level: keymap.text_button(str(level)) for level in _LEVELS}
        for level, made in self._buttons.items():
            made.setText(str(level))
            made.setCheckable(True)
        ends = label(tr("How sure?  A guess"), "muted"), label(tr("Certain"), "muted")
        self.setLayout(row(ends[0], *self._buttons.values(), ends[1], spacing=5))

    def show_level(self, level: int | None) -> None:
        self._level = level
        for its_level, made in self._buttons.items():
            made.setChecked(its_level == level)

    def _action(self, level: int) -> Action:
        title, keys = tr("Confidence {level} of 5", level=level), (str(level), f"Alt+{level}")
        return Action(str(level), title, keys, partial(self._rate, level), while_typing=True)

    def _rate(self, level: int) -> None:
        self.show_level(self._level)  # it changes once it is stored
        self.rated.emit(None if level == self._level else level)


class FlagDialog(QDialog):
    """This dialog gives `store` the reason for a flag, or None to take the flag back."""

    def __init__(self, parent: QWidget, before: str | None, store: Callable[[str | None], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Flag this item"))
        self.setMinimumWidth(480)
        self._store = store
        self.reason = named(QComboBox(editable=True), tr("Reason"))
        self.reason.setCompleter(None)  # type: ignore[arg-type]
        self.reason.addItems(
            [
                tr("No answer is right"),
                tr("More than one answer is right"),
                tr("The wording is unclear"),
                tr("The clip does not show it"),
                tr("The clip does not play properly"),
            ]
        )
        self.reason.setCurrentIndex(-1)
        self.reason.setEditText(before or "")
        if entry := self.reason.lineEdit():
            entry.setMaxLength(_LONGEST_REASON)
            entry.setPlaceholderText(tr("Choose a reason, or type your own"))
        save = button(
            tr("Save the flag"), lambda: self._save(self.reason.currentText().strip()), role="primary"
        )
        save.setDefault(True)
        save.setEnabled(bool(before))
        self.reason.editTextChanged.connect(lambda text: save.setEnabled(bool(text.strip())))
        remove = [button(tr("Remove the flag"), lambda: self._save(None))] if before else []
        heading = label(tr("What is wrong with this item?"), "heading")
        advice = label(tr("The organizer will read this. Please still answer as well as you can."), "muted")
        buttons = row(*remove, None, button(tr("Cancel"), self.reject), save)
        self.setLayout(column(heading, self.reason, advice, buttons, margin=18, spacing=12))

    def _save(self, reason: str | None) -> None:
        self._store(reason)
        self.accept()
