"""This module lets the organizer read and edit the scripted customer's lines."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from egolink_desktop.design.customer_scripts import CustomerScripts, steps_in
from egolink_desktop.model.items import Task
from egolink_desktop.study import Study
from egolink_desktop.track2.dialogue.script import MAX_TURNS, dropped
from egolink_desktop.ui.forms import hint, search_box
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.table import Listing
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, confirm, frame, label, named, row


class ScriptsPanel(QWidget):
    """This panel lists the tasks beside an editor of the chosen one's script. It stores edits as they are typed."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._scripts = CustomerScripts(study)
        self._task: Task | None = None
        self.search = search_box(tr("Search the tasks"), self._list)
        self.table: Listing[Task] = Listing(tr("Tasks"), [tr("Task")], lambda task: (task.id,))
        self.table.on_selection(self._choose)
        self.original = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), tr("Original instruction"))
        self.steps = named(QPlainTextEdit(tabChangesFocus=True), tr("The customer's steps"))
        self.steps.textChanged.connect(self._store)
        self.status, self.warning = label(role="muted"), label(role="warning", wrap=True)
        actions = [
            Action("find", tr("Search the tasks"), ("Ctrl+F",), self.search.setFocus, while_typing=True),
            Action("reset", tr("Reset the script"), ("Alt+R",), self._ask_to_reset, "restore", True),
        ]
        self.reset_button = Keymap(self, tr("Scripts"), actions).text_button("reset")
        about = tr("A blank line starts the next step. Edits are saved at once, for episodes not yet begun.")
        tasks = frame(column(self.search, (self.table, 1)))
        tasks.setFixedWidth(220)
        editor = column(
            label(tr("Original instruction"), "heading"),
            (self.original, 2),
            row(label(tr("The customer's steps"), "heading"), (self.status, 1), self.reset_button),
            (self.steps, 3),
            self.warning,
            hint(about),
        )
        self.setLayout(row(tasks, (editor, 1), spacing=14))
        self._list()

    def _list(self) -> None:
        self.table.show_entries(self._scripts.search(self.search.text(), tr("edited")))
        self._choose()

    def _choose(self) -> None:
        task = self.table.entry
        self._task = None  # filling the editor is not an edit
        self.original.setPlainText(task.instruction if task else "")
        self.steps.setPlainText("\n\n".join(self._scripts.steps(task)) if task else "")
        self.steps.setEnabled(task is not None)
        self._task = task
        self._describe()

    def _store(self) -> None:
        if self._task:
            self._scripts.save(self._task, steps_in(self.steps.toPlainText()))
            self._describe()

    def _describe(self) -> None:
        task, steps = self._task, steps_in(self.steps.toPlainText())
        edited = bool(task and self._scripts.is_edited(task))
        self.reset_button.setEnabled(edited or bool(task and not steps))
        if task is None:
            self.status.setText(tr("No task is chosen."))
        elif edited:
            self.status.setText(tr("Steps: {count} (edited)", count=len(steps)))
        else:
            self.status.setText(tr("Steps: {count}", count=len(steps)))
        warnings = []
        if task and not steps:
            warnings.append(tr("With no steps here, the customer uses the original script."))
        elif task and (lost := dropped(task.instruction, steps)):
            warnings.append(tr("The steps leave out these numbers or ids: {lost}.", lost=", ".join(lost)))
        if len(steps) > MAX_TURNS:
            text = tr("There are only {limit} turns, so some steps will share one.", limit=MAX_TURNS)
            warnings.append(text)
        self.warning.setText(" ".join(warnings))
        self.warning.setVisible(bool(warnings))

    def _ask_to_reset(self) -> None:
        def reset(task: Task) -> None:
            self._scripts.save(task, ())
            self._choose()

        if self._task and self.reset_button.isEnabled():
            question = tr("Discard the edits to the script of {task}?", task=self._task.id)
            confirm(self, question, tr("Reset the script"), partial(reset, self._task))
