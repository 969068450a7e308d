"""This module lets the annotator type a segment's start and end."""

from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from egolink_desktop.formats import cells
from egolink_desktop.formats.tables import Row
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.segments import Segment
from egolink_desktop.ui.annotate.text_aids import start_typing
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.timeline.scale import clock
from egolink_desktop.ui.widgets import label, named, row


def typed_seconds(text: str) -> float | None:
    """Read a time such as 62.5, 62,5 or 1:02.5. Return None if the text is not one."""
    with suppress(UserError):
        return cells.seconds(Row(0, {"time": text}), "time", decimal_commas=True)
    return None


class TimeFields(QWidget):
    typed = Signal(str, str)  # "start" or "end", and its text
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        names = {"start": tr("Start time"), "end": tr("End time")}
        self.fields = {edge: named(QLineEdit(), name) for edge, name in names.items()}
        self._segment: Segment | None = None
        for field in self.fields.values():
            field.setStyleSheet("QLineEdit { padding: 0 2px; min-height: 0; }")
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("00:00.000") + 12)
            field.editingFinished.connect(self.commit)
            field.returnPressed.connect(self.finished)
        self.setLayout(row(self.fields["start"], label("–", "muted"), self.fields["end"], spacing=3))

    def show_segment(self, segment: Segment | None, *, same_subject: bool = True) -> None:
        self._segment = segment
        for edge, field in self.fields.items():
            if not (same_subject and field.isModified()):
                field.setText(clock(getattr(segment, edge)) if segment else "")
        self.setVisible(segment is not None)

    def edit(self) -> None:
        if self._segment:
            start_typing(self.fields["start"])

    def commit(self) -> None:
        for edge, field in self.fields.items():
            if field.isModified():
                field.setModified(False)
                self.typed.emit(edge, field.text())
                self.show_segment(self._segment)
