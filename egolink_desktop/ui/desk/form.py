"""One tool's form."""

from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from egolink_desktop.dialogue.aids.notebook import Notebook
from egolink_desktop.dialogue.aids.toolbox import ToolSchema
from egolink_desktop.dialogue.aids.wording import title
from egolink_desktop.ui.desk.fields import (
    ChoiceField,
    FieldError,
    ListField,
    ObjectField,
    TextField,
    controls,
)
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
        self.setLayout(
            column(
                label(title(self.tool), "heading", wrap=True),
                (self._area, 1),
                self.problem,
                footer,
                spacing=6,
            )
        )
        self._settled = self._content()
        self._order_tabs()
        for field in self.findChildren(ListField):
            field.add_button.clicked.connect(self._show_new_row)

    def values(self) -> dict[str, Any] | None:
        """The call's parameters, or None after pointing at the field that is not ready."""
        try:
            values = self.parameters.value()
        except FieldError as error:
            self._show_problem(str(error))
            error.editor.setFocus()
            self._area.ensureWidgetVisible(error.editor)
            return None
        self._show_problem("")
        self._settled = self._content()
        return values

    @property
    def is_draft(self) -> bool:
        """Whether it holds something that has not been run."""
        return self._content() != self._settled

    def offer(self) -> None:
        """Fills in ids and names from earlier calls, without overwriting a draft."""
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
            self._settled = self._content()

    def focus_first_blank(self) -> None:
        editors = [each for each in controls(self.parameters) if isinstance(each, TextField | ChoiceField)]
        asked = [
            each for each in editors if getattr(each, "parameter", "") not in self._notebook.tools.context
        ]
        target = next(
            (each for each in editors if each.is_blank()), next(iter(asked or editors), self.run_button)
        )
        target.setFocus(Qt.FocusReason.TabFocusReason)

    def add_row(self) -> None:
        """Adds a row to the list that is being edited, or else to the first."""
        lists = self.findChildren(ListField)
        focused = QApplication.focusWidget()
        if lists:
            next(
                (each for each in lists if focused and each.isAncestorOf(focused)), lists[0]
            ).add_button.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.submitted.emit()

    def _content(self) -> list[str]:
        texts = [editor.text() for editor in self.findChildren(QLineEdit)]
        return texts + [editor.currentText() for editor in self.findChildren(QComboBox)]

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _order_tabs(self) -> None:
        for first, second in pairwise([*controls(self.parameters), self.run_button]):
            QWidget.setTabOrder(first, second)

    def _show_filled(self) -> None:
        self._show_problem("")
        # A list is renewed when its form comes up, which may be in the middle of typing a tool's name.
        focused = self.window().focusWidget()
        if not isinstance(focused, QLineEdit) or self.isAncestorOf(focused):
            self.focus_first_blank()
        self._show_new_row()

    def _show_new_row(self) -> None:
        self.aids.add_completion()
        self._order_tabs()
        # The new row has no place until the layouts have run.
        QTimer.singleShot(30, self, lambda: self._area.ensureWidgetVisible(self.focusWidget() or self, 0, 44))
