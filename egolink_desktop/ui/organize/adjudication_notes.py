"""This module shows what each annotator said of the whole clip, above what the gold set says."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QWidget

from egolink_desktop.model.segments import ClipNotes
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import Line, Slot, column, frame, label, named, row, scrolled

_WIDTH = 84


def _wording() -> dict[str, dict[object, str]]:
    return {
        "first_person": {None: "–", True: tr("Yes"), False: tr("No")},
        "sentiment": {None: "–", **{value: f"{value:+}" if value else "0" for value in range(-3, 4)}},
    }


def _line(title: QLabel, *cells: QWidget) -> QFrame:
    for cell in cells:
        cell.setFixedWidth(_WIDTH)
    return frame(row((title, 1), *cells, spacing=6))


class NotesPanel(QFrame):
    chosen = Signal(str, object)  # a field of `ClipNotes`, and its value

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._wording, self._gold = _wording(), ClipNotes()
        titles = {"first_person": tr("First-person"), "sentiment": tr("Sentiment")}
        self.choices = {field: named(QComboBox(), title) for field, title in titles.items()}
        for field, choice in self.choices.items():
            choice.addItems(list(self._wording[field].values()))
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.activated.connect(partial(self._choose, field))
        self._theirs = Slot()
        header = _line(label(tr("Clip"), "heading"), *(label(title, "muted") for title in titles.values()))
        gold = _line(label(tr("Gold"), "heading"), *self.choices.values())
        self.setLayout(column(header, self._theirs, gold, margin=12, spacing=5))

    def show_theirs(self, notes: Mapping[str, ClipNotes], proposed: ClipNotes) -> None:
        lines = []
        for who, said in [*notes.items(), (tr("Proposal"), proposed)]:
            cells = []
            for field, words in self._wording.items():
                disputed = len({getattr(each, field) for each in notes.values()}) > 1
                value = getattr(said, field)
                cells.append(label(words.get(value, str(value)), "warning" if disputed else ""))
            lines.append(_line(Line(who, "muted"), *cells))
        area = scrolled(column(*lines, None, spacing=3))
        area.setFixedHeight(min(len(lines), 5) * (lines[0].sizeHint().height() + 4))
        self._theirs.put(area)

    def show_gold(self, notes: ClipNotes) -> None:
        self._gold = notes
        for field, choice in self.choices.items():
            choice.setCurrentText(self._wording[field].get(getattr(notes, field), "–"))

    def _choose(self, field: str, index: int) -> None:
        self.show_gold(self._gold)  # until the choice is stored
        self.chosen.emit(field, list(self._wording[field])[index])
