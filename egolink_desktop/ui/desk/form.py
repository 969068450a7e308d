"""This module draws the form of one tool."""

from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from egolink_desktop.track2.aids.notebook import Notebook
from egolink_desktop.track2.aids.toolbox import ToolSchema
from egolink_desktop.track2.aids.wording import title
from egolink_desktop.ui.desk.fields import FieldError, ListField, ObjectField, editors, typed
from egolink_desktop.ui.desk.form_aids import FormAids
from egolink_desktop.ui.desk.sheet import FactSheet
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, label, row, scrolled


class ToolForm(QWidget):
    submitted = Signal()

    def __init__(self, tool: ToolSchema, notebook: Notebook, sheet: FactSheet) -> None:
        super().__init__()
        schema = tool.schema
        self.tool = tool.name
        self._notebook = notebook
        self.parameters = ObjectField(schema["parameters"])
        self.run_button = button(tr("Run"), self.submitted.emit, "play", "primary")
        self.run_button.setToolTip(tr("Run the tool  (Enter)"))
        self.problem = label(role="bad", wrap=True)
        self.aids = FormAids(tool, self.parameters, notebook, sheet)
        self.aids.filled.connect(self._show_filled)
        self.problem.hide()
        self._area = scrolled(column(label(schema["description"], "muted", wrap=True), self.parameters, None))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        footer = row((self.aids, 1), self.run_button)
        heading = label(title(self.tool), "heading", wrap=True)
        self.setLayout(column(heading, (self._area, 1), self.problem, footer, spacing=6))
        self._settled = typed(self.parameters)
        for field in self.findChildren(ListField):
            field.add_button.clicked.connect(self._show_new_row)

    def values(self) -> dict[str, Any] | None:
        """Return the call's parameters, or None after pointing at the field that is not ready."""
        try:
            values = self.parameters.value()
        except FieldError as error:
            self._show_problem(str(error))
            error.editor.setFocus()
            self._area.ensureWidgetVisible(error.editor)
            return None
        self._show_problem("")
        self._settled = typed(self.parameters)
        return values

    @property
    def is_draft(self) -> bool:
        """Return whether the form holds something that has not been run."""
        return bool(typed(self.parameters) != self._settled)

    def offer(self) -> None:
        """Fill in ids and names from earlier calls, without overwriting a draft."""
        is_draft = self.is_draft
        names = dict(self._notebook.context)
        # A look-up takes part of a name, which a write would store as if it were the whole.
        if not self._notebook.tools[self.tool].writes:
            names |= self._notebook.last_names
        for name, field in self.parameters.fields.items():
            if name in names and (field.is_blank() or not is_draft):
                field.put(names[name])
        self.aids.refresh()
        if not is_draft:
            self._settled = typed(self.parameters)

    def focus_first_blank(self) -> None:
        every = list(editors(self.parameters))
        blank = [each for each in every if each.is_blank()]
        asked = [each for each in every if getattr(each, "parameter", "") not in self._notebook.tools.context]
        next(iter(blank or asked or every), self.run_button).setFocus(Qt.FocusReason.TabFocusReason)

    def add_row(self) -> None:
        """Add a row to the list that is being edited, or else to the first."""
        lists = self.findChildren(ListField)
        focused = QApplication.focusWidget()
        edited = [each for each in lists if focused and each.isAncestorOf(focused)]
        if lists:
            (edited or lists)[0].add_button.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.submitted.emit()

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _show_filled(self) -> None:
        self._show_problem("")
        # A list is renewed when its form comes up, which may be in the middle of typing a tool's name.
        focused = self.window().focusWidget()
        if not isinstance(focused, QLineEdit) or self.isAncestorOf(focused):
            self.focus_first_blank()
        self._show_new_row()

    def _show_new_row(self) -> None:
        self.aids.add_completion()
        # The new row has no place until the layouts have run.
        QTimer.singleShot(30, self, lambda: self._area.ensureWidgetVisible(self.focusWidget() or self, 0, 44))
