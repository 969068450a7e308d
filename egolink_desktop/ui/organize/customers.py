"""The scripted customer's scripts, and the language-model customer's server."""

import os
import re
from functools import partial

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QPlainTextEdit, QWidget

from egolink_desktop.dialogue.endpoint import check_address
from egolink_desktop.dialogue.script import MAX_TURNS, dropped, script_of
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import Task
from egolink_desktop.study import items, scripts
from egolink_desktop.study.file import Study
from egolink_desktop.ui.endpoint import ADDRESS_SETTING, MODEL_SETTING, Request, endpoint_for
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import button, column, confirm, frame, label, named, row


class ScriptsPanel(QWidget):
    """Edits are stored as they are typed."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self._tasks = items.all_tasks(study)
        self._listed: list[Task] = []
        self._task: Task | None = None
        self.search = named(QLineEdit(), tr("Search the tasks"))
        self.search.setPlaceholderText(tr("Search the tasks"))
        self.search.textChanged.connect(self._list)
        self.table = Table(tr("Tasks"), [tr("Task")])
        self.table.selectionModel().selectionChanged.connect(self._choose)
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
            label(about, "muted", wrap=True),
        )
        self.setLayout(row(tasks, (editor, 1), spacing=14))
        self._list()

    def _list(self) -> None:
        words = self.search.text().casefold().split()
        edited = {task: tr("edited") for task in scripts.edited_tasks(self._study)}
        self._listed = [
            task
            for task in self._tasks
            if all(
                word in f"{task.id} {edited.get(task.id, '')} {task.instruction}".casefold() for word in words
            )
        ]
        self.table.set_rows([(task.id,) for task in self._listed])
        self.table.selectRow(0)
        self._choose()

    def _choose(self) -> None:
        task = None if self.table.chosen is None else self._listed[self.table.chosen]
        self._task = None  # filling the editor is not an edit
        self.original.setPlainText(task.instruction if task else "")
        steps = (scripts.get_script(self._study, task.id) or script_of(task.instruction)) if task else ()
        self.steps.setPlainText("\n\n".join(steps))
        self.steps.setEnabled(task is not None)
        self._task = task
        self._describe()

    def _typed(self) -> tuple[str, ...]:
        return tuple(step.strip() for step in re.split(r"\n\s*\n", self.steps.toPlainText()) if step.strip())

    def _store(self) -> None:
        if self._task:
            steps = self._typed()
            if steps and steps != script_of(self._task.instruction):
                scripts.set_script(self._study, self._task.id, steps)
            else:
                scripts.reset_script(self._study, self._task.id)
            self._describe()

    def _describe(self) -> None:
        task, steps = self._task, self._typed()
        edited = bool(task and scripts.get_script(self._study, task.id))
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
            warnings.append(
                tr("There are only {limit} turns, so some steps will share one.", limit=MAX_TURNS)
            )
        self.warning.setText(" ".join(warnings))
        self.warning.setVisible(bool(warnings))

    def _ask_to_reset(self) -> None:
        def reset(task: Task) -> None:
            scripts.reset_script(self._study, task.id)
            self._choose()

        if self._task and self.reset_button.isEnabled():
            question = tr("Discard the edits to the script of {task}?", task=self._task.id)
            confirm(self, question, tr("Reset the script"), partial(reset, self._task))


class _EndpointCard(QFrame):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._study = study
        self.model = named(QLineEdit(str(study.setting(MODEL_SETTING, ""))), tr("Model"))
        self.model.textEdited.connect(lambda name: study.set_setting(MODEL_SETTING, name.strip()))
        self.address = named(QLineEdit(str(QSettings().value(ADDRESS_SETTING, ""))), tr("Server address"))
        self.address.setPlaceholderText(
            tr("Taken from OPENAI_BASE_URL")
            if os.environ.get("OPENAI_BASE_URL")
            else tr("None set. For example, http://localhost:8000/v1")
        )
        self.address.editingFinished.connect(self._store_address)
        self.verdict = label(wrap=True)
        self.test_button = button(tr("Test the connection"), self._test, "lan-connect")
        self._request = Request(self)
        self._request.answered.connect(lambda _: self._report(tr("The model answered.")))
        self._request.failed.connect(self._report)
        form = QFormLayout()
        form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        form.addRow(label(tr("Model (kept in the study)")), self.model)
        form.addRow(label(tr("Server (kept on this computer)")), self.address)
        about = tr(
            "Any OpenAI-compatible server will do. Its key is read from OPENAI_API_KEY and never stored."
        )
        heading = label(tr("Language-model customer"), "heading")
        footer = row(self.test_button, (self.verdict, 1))
        self.setLayout(column(heading, label(about, "muted", wrap=True), form, footer, margin=14))

    def _store_address(self) -> bool:
        address = self.address.text().strip()
        try:
            if address:
                check_address(address)
        except UserError as error:
            self._report(tr("Not saved. {cause}", cause=say(error.message)))
            return False
        QSettings().setValue(ADDRESS_SETTING, address)
        self.verdict.clear()
        return True

    def _test(self) -> None:
        if self._store_address():
            self.verdict.setText(tr("Waiting for the model…"))
            self.test_button.setEnabled(False)
            self._request.start(partial(endpoint_for(self._study).complete, ("user", "Say hello.")))

    def _report(self, text: str) -> None:
        self.verdict.setText(text)
        self.test_button.setEnabled(not self._request.busy)


def endpoint_card(study: Study) -> QWidget:
    return _EndpointCard(study)
