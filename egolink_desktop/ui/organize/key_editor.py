"""This module edits a task's key with the desk's forms. The key can be saved only once it replays cleanly."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QPushButton, QWidget

from egolink_desktop.model.history import Entry
from egolink_desktop.model.items import Call, Task
from egolink_desktop.review.corrections import TaskTools, correct_task_key
from egolink_desktop.study import Study
from egolink_desktop.track2.aids.wording import inline, title
from egolink_desktop.ui.desk.fields import FieldError, ObjectField
from egolink_desktop.ui.forms import Dialog, combo_box, line_edit, select_data, text_view
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.study_jobs import record
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import Slot, button, column, label, named, row, scrolled


def call_text(call: Call) -> str:
    return f"{title(call.tool)}: {' · '.join(map(inline, call.parameters.values()))}"


class KeyEditor(Dialog):
    corrected = Signal(object)

    def __init__(self, parent: QWidget, study: Study, task: Task, calls: Sequence[Call], reason: str) -> None:
        super().__init__(parent, tr("The key of {id}", id=task.id))
        self.resize(1100, 600)
        self._study, self._task, self._tools, self.calls = study, task, TaskTools(study, task), list(calls)
        self.list = named(QListWidget(), tr("The key’s calls"))
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_call)
        self.tool = combo_box(tr("Tool"), {tool: title(tool) for tool in sorted(self._tools.schemas)})
        self.tool.activated.connect(self._show_form)
        self._form, self.verdict = Slot(), label(wrap=True)
        self.reason = line_edit(tr("Reason"), reason, placeholder=tr("Why? The report will say"))
        add, change = partial(self._put, is_new=True), partial(self._put, is_new=False)
        actions = [
            Action("up", tr("Move up"), ("Alt+Up",), partial(self._move, -1), "chevron-up", True),
            Action("down", tr("Move down"), ("Alt+Down",), partial(self._move, 1), "chevron-down", True),
            Action("remove", tr("Remove the call"), ("Ctrl+Del",), self._remove, "delete-outline"),
            Action("add", tr("Add as a new call"), ("Alt+A",), add, "plus", True),
            Action("apply", tr("Change the chosen call"), ("Alt+C",), change, "check", True),
            Action("save", tr("Save the key"), ("Ctrl+Return",), self._save, while_typing=True),
        ]
        keymap = Keymap(self, tr("Key"), actions)
        self.save_button = keymap.text_button("save", "primary")
        request = text_view(tr("Original instruction"), task.instruction)
        left = column((request, 2), (self.list, 3), row(*map(keymap.button, ("up", "down", "remove")), None))
        buttons = row(None, keymap.text_button("add"), keymap.text_button("apply"))
        right = column(self.tool, (self._form, 1), buttons)
        foot = row((self.reason, 1), button(tr("Cancel"), self.reject), self.save_button)
        self.setLayout(column((row((left, 2), (right, 3), spacing=16), 1), self.verdict, foot, margin=16))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # or Enter in a form would press one
        self._show_form()
        self._list(0)

    def _list(self, chosen: int) -> None:
        self.list.clear()
        self.list.addItems([call_text(call) for call in self.calls])
        self.list.setCurrentRow(min(chosen, len(self.calls) - 1))
        faults = self._tools.replay_faults(self.calls)
        self._say(" ".join(map(say, faults)) or tr("It replays cleanly."), is_good=not faults)
        self.save_button.setEnabled(not faults)

    def _say(self, text: str, *, is_good: bool = False) -> None:
        self.verdict.setText(text)
        self.verdict.setStyleSheet(f"color: {colours().good if is_good else colours().bad}")

    def _show_call(self, place: int) -> None:
        if place >= 0:
            select_data(self.tool, self.calls[place].tool)
            self._show_form()

    def _show_form(self) -> None:
        """Show the tool's form, filled with whatever the chosen call has in common with it."""
        self.fields = ObjectField(self._tools.schemas[self.tool.currentData()]["parameters"])
        place = self.list.currentRow()
        for field, value in self.calls[place].parameters.items() if place >= 0 else ():
            with suppress(TypeError):  # a faulty key may have a value of the wrong kind
                self.fields.put({field: value})
        self._form.put(scrolled(column(self.fields, None)))
        self._settled = self._typed()

    def _typed(self) -> list[str]:
        return [
            self.tool.currentText(),
            *(each.text() for each in self.fields.findChildren(QLineEdit)),
            *(each.currentText() for each in self.fields.findChildren(QComboBox)),
        ]

    def _put(self, *, is_new: bool) -> None:
        try:
            call = Call(self.tool.currentData(), self.fields.value())
        except FieldError as error:
            self._say(str(error))
            error.editor.setFocus()
            return
        place = self.list.currentRow() + is_new if self.calls else 0
        self.calls[place : place + (not is_new)] = [call]
        self._list(place)

    def _move(self, by: int) -> None:
        if 0 <= (place := self.list.currentRow()) + by < len(self.calls) and place >= 0:
            self.calls.insert(place + by, self.calls.pop(place))
            self._list(place + by)

    def _remove(self) -> None:
        if (place := self.list.currentRow()) >= 0:
            del self.calls[place]
            self._list(place)

    def _save(self) -> None:
        def done(entry: Entry) -> None:
            self.corrected.emit(entry)
            self.accept()

        if self._typed() != self._settled:
            self._say(tr("The form has changes. Add it as a call, or change the chosen one, first."))
            return
        calls, reason = list(self.calls), self.reason.text()
        record(self, self._study, lambda own: correct_task_key(own, self._task, calls, reason), done)
