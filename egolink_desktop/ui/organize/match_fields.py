"""This module asks which of a table's columns hold a question's parts, with its first rows in view."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QWidget

from egolink_desktop.formats.fields import usual_fields
from egolink_desktop.formats.tables import Table
from egolink_desktop.model.benchmarks import Description, Fields
from egolink_desktop.ui.forms import combo_box, hint, line_edit, select_data
from egolink_desktop.ui.table import Table as TableView
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, frame, grid, label, named

_ROWS_SHOWN = 20


class FieldMatcher(QWidget):
    """Each part of a question has a box, which is filled from the usual column names or a known benchmark."""

    def __init__(self, table: Table, known: Sequence[Description]) -> None:
        super().__init__()
        self._table, self._known = table, known
        columns = list(filter(None, table.columns))
        rows = [[str(each.cells.get(name, ""))[:48] for name in columns] for each in table.rows[:_ROWS_SHOWN]]
        self.rows = TableView(tr("The file’s first rows"), columns, rows)
        self.name = line_edit(tr("Benchmark"), placeholder=tr("Such as NExT-QA"))
        self.name.editingFinished.connect(self._recall)
        titles = {
            "id": tr("Id"),
            "clip": tr("Clip"),
            "question": tr("Question"),
            "choices": tr("Choices"),
            "key": tr("Key"),
        }
        self.boxes = {part: named(QComboBox(editable=True), title) for part, title in titles.items()}
        for box in self.boxes.values():
            box.addItems(["", *columns])
        kinds = {
            None: tr("Found from the file"),
            "letter": tr("A letter"),
            "text": tr("The choice’s text"),
            "index_from_0": tr("A number, from 0"),
            "index_from_1": tr("A number, from 1"),
        }
        self.key_is = combo_box(tr("The key is"), kinds)
        parts = (self.name, *self.boxes.values(), self.key_is)
        fields = [frame(column(label(each.accessibleName(), "muted"), each, spacing=2)) for each in parts]
        advice = tr(
            "Join columns as {example}, or give # as the id to number the rows from 0. "
            "Choices are one column, or several with commas between.",
            example="{video}_{qid}",
        )
        self.setLayout(column((self.rows, 1), grid(fields, 4), hint(advice)))
        self._show(Fields())

    def description(self) -> Description:
        said = {part: box.currentText().strip() for part, box in self.boxes.items()}
        several = tuple(name.strip() for name in said["choices"].split(",") if name.strip())
        choices = several if len(several) > 1 else said["choices"]
        key_is = self.key_is.currentData()
        fields = Fields(said["id"], said["clip"], said["question"], choices, said["key"], key_is)
        return replace(self._stored() or Description(self.name.text().strip()), fields=fields)

    def _stored(self) -> Description | None:
        typed = self.name.text().strip().casefold()
        return next((each for each in self._known if each.name.casefold() == typed), None)

    def _recall(self) -> None:
        if self.name.isModified() and (stored := self._stored()):
            self.name.setModified(False)
            self._show(stored.fields)

    def _show(self, told: Fields) -> None:
        usual = usual_fields(self._table)
        for part, box in self.boxes.items():
            value = getattr(told, part) or getattr(usual, part)
            box.setCurrentText(value if isinstance(value, str) else ", ".join(value))
        select_data(self.key_is, told.key_is)
