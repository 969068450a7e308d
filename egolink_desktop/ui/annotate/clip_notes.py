"""This module shows what the annotator says of the whole clip."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from egolink_desktop.model.segments import ClipNotes
from egolink_desktop.ui.annotate.inspector import ChoiceButton
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, label, row

FIRST_PERSON_KEY, RAISE_KEY, LOWER_KEY = "F", "G", "V"


def _answer(text: str, name: str, run: Callable[[], object]) -> ChoiceButton:
    made = ChoiceButton(name, run)
    made.setText(text)
    made.setStyleSheet("QPushButton { padding: 4px 0; }")
    made.setMinimumWidth(26)
    return made


class NotesCard(QFrame):
    """This card's buttons call `note` with a field of `ClipNotes` as its keyword."""

    def __init__(self, note: Callable[..., object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.first_person = {
            True: _answer(tr("Yes"), tr("First-person"), partial(note, first_person=True)),
            False: _answer(tr("No"), tr("Not first-person"), partial(note, first_person=False)),
        }
        self.sentiments: dict[int, ChoiceButton] = {}
        for level in range(-3, 4):
            text = f"{level:+}".replace("-", "−") if level else "0"
            name = tr("Sentiment {level}", level=level)
            self.sentiments[level] = _answer(text, name, partial(note, sentiment=level))
        self._remark = label(role="warning", wrap=True)
        self._remark.setMinimumWidth(1)
        self._remark.setMaximumHeight(54)
        view = row(label(tr("First-person")), label(FIRST_PERSON_KEY, "muted"), None, spacing=6)
        answers = row(*((each, 1) for each in self.first_person.values()), spacing=2)
        keys = tr("{lower} lower, {higher} higher", lower=LOWER_KEY, higher=RAISE_KEY)
        heading = row(label(tr("Sentiment")), None, label(keys, "muted"))
        levels = row(*self.sentiments.values(), spacing=2)
        question = row((view, 3), (answers, 2))
        self.setLayout(column(question, heading, levels, self._remark, margin=8, spacing=6))

    def show_notes(self, notes: ClipNotes) -> None:
        for own, answer in self.first_person.items():
            answer.setChecked(own is notes.first_person)
        for level, answer in self.sentiments.items():
            answer.setChecked(level == notes.sentiment)
        self._remark.setText(notes.remark)
        self._remark.setVisible(bool(notes.remark))
