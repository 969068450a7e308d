"""What the annotator says of the whole clip."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton

from egolink_desktop.model.segments import ClipNotes
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, label, named, row

FIRST_PERSON_KEY, RAISE_KEY, LOWER_KEY = NOTE_KEYS = ("F", "G", "V")


class _Answer(QPushButton):
    """Checked only by `setChecked`, so that it never shows an answer that was not stored."""

    def __init__(self, text: str, name: str, run: Callable[[], object]) -> None:
        super().__init__(text)
        named(self, name)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet("QPushButton { padding: 4px 0; }")
        self.setMinimumWidth(26)
        self.clicked.connect(lambda: run())

    def nextCheckState(self) -> None:
        pass


class NotesCard(QFrame):
    first_person_chosen = Signal(bool)
    sentiment_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.first_person = {
            own: _Answer(text, name, partial(self.first_person_chosen.emit, own))
            for own, text, name in (
                (True, tr("Yes"), tr("First-person")),
                (False, tr("No"), tr("Not first-person")),
            )
        }
        self.sentiments = {
            level: _Answer(
                f"{level:+}".replace("-", "−") if level else "0",
                tr("Sentiment {level}", level=level),
                partial(self.sentiment_chosen.emit, level),
            )
            for level in range(-3, 4)
        }
        self._remark = label(role="warning", wrap=True)
        self._remark.setMinimumWidth(1)
        self._remark.setMaximumHeight(54)
        view = row(label(tr("First-person")), label(FIRST_PERSON_KEY, "muted"), None, spacing=6)
        answers = row(*((each, 1) for each in self.first_person.values()), spacing=2)
        keys = tr("{lower} lower, {higher} higher", lower=LOWER_KEY, higher=RAISE_KEY)
        self.setLayout(
            column(
                row((view, 3), (answers, 2)),
                row(label(tr("Sentiment")), None, label(keys, "muted")),
                row(*self.sentiments.values(), spacing=2),
                self._remark,
                margin=8,
                spacing=6,
            )
        )

    def show_notes(self, notes: ClipNotes) -> None:
        for own, answer in self.first_person.items():
            answer.setChecked(own is notes.first_person)
        for level, answer in self.sentiments.items():
            answer.setChecked(level == notes.sentiment)
        self._remark.setText(notes.remark)
        self._remark.setVisible(bool(notes.remark))
