"""The selected segment's person, emotion, degree and reason."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QPlainTextEdit, QPushButton, QSpinBox

from egolink_desktop.annotating.codebook import degree_entry
from egolink_desktop.model.segments import Emotion, Segment
from egolink_desktop.ui.annotate.hold import reaction_ms, set_reaction_ms
from egolink_desktop.ui.annotate.text_aids import (
    ENTER_KEYS,
    Completion,
    Composition,
    pressed_key,
    start_typing,
)
from egolink_desktop.ui.annotate.times import TimeFields
from egolink_desktop.ui.text import plain_tooltip, term, tr
from egolink_desktop.ui.theme import colours, icon
from egolink_desktop.ui.timeline.scale import clock
from egolink_desktop.ui.widgets import Line, column, icon_button, label, named, row

TYPING_PAUSE_MS = 500
DEGREE_KEYS = {1: "Q", 2: "W", 3: "E"}


def degree_names() -> dict[int, str]:
    return {1: tr("Mild"), 2: tr("Medium"), 3: tr("Strong")}


class ChoiceButton(QPushButton):
    """A button that only `setChecked` checks, so that it never shows a choice that was not stored."""

    def __init__(self, name: str, run: Callable[[], object]) -> None:
        super().__init__()
        named(self, name)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: run())

    def nextCheckState(self) -> None:
        pass


class _KeyedChoice(ChoiceButton):
    """A choice that shows its key, and its definition in a tooltip."""

    def __init__(self, name: str, key: str, definition: str, run: Callable[[], object]) -> None:
        super().__init__(name, run)
        self.setStyleSheet("QPushButton { text-align: left; padding: 2px 7px; }")
        self.setToolTip(plain_tooltip(f"{name}\n{definition}".strip()))
        layout = row(None, label(key, "muted"))
        layout.setContentsMargins(0, 0, 7, 0)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - (24 if self.icon().isNull() else 45)
        text = self.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideRight, room)
        self.setText(text.replace("&", "&&"))

    def sizeHint(self) -> QSize:
        return QSize(80, 26)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Inspector(QFrame):
    """`store_text(field, text, run)` saves typing; `run` is the same for one visit to a field."""

    emotion_chosen = Signal(str)
    degree_chosen = Signal(int)
    finished = Signal()
    history_requested = Signal()

    def __init__(
        self,
        store_text: Callable[[str, str, object], None],
        emotions: Sequence[Emotion],
        earlier: Callable[[Literal["person", "reason"]], Sequence[str]],
        definitions: Mapping[str, str],
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._store_text = store_text
        self._segment: Segment | None = None
        self._unsaved: set[str] = set()
        self.people: Sequence[str] = ()  # who has a lane
        self._showing = False
        self._run = object()
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._store_unless_taken)
        self._heading = Line(role="heading")
        self.times = TimeFields()
        self.times.finished.connect(self.finished)
        self.overrun = label(wrap=True)
        self.overrun.setStyleSheet(f"color: {colours().warning};")
        self.overrun.hide()
        self.history = icon_button("history", tr("History of this clip"), self.history_requested.emit)
        self.history.setStyleSheet("QToolButton { padding: 0; }")
        self.reaction = named(QSpinBox(maximum=2000, singleStep=50, suffix=tr(" ms")), tr("Reaction time"))
        self.reaction.setValue(reaction_ms())
        self.reaction.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.reaction.setStyleSheet("QSpinBox { padding: 0 4px; min-height: 0; }")
        self.reaction.setToolTip(
            tr("A segment marked by holding an emotion’s key is moved back by this much.")
        )
        self.reaction.valueChanged.connect(set_reaction_ms)
        self.person = named(QLineEdit(placeholderText=tr("What they look like")), tr("Person"))
        self.person.textChanged.connect(lambda: self._typed("person"))
        self.reason = named(QPlainTextEdit(tabChangesFocus=True), tr("Reason"))
        self.reason.setPlaceholderText(tr("Why they feel it, as a full sentence"))
        self.reason.setMinimumHeight(44)
        self.reason.textChanged.connect(lambda: self._typed("reason"))
        self.emotions: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setSpacing(4)
        columns = 2 if len(emotions) <= 10 else 3
        for number, emotion in enumerate(emotions):
            choose = partial(self.emotion_chosen.emit, emotion.name)
            made = _KeyedChoice(term(emotion.name), emotion.key, definitions.get(emotion.name, ""), choose)
            made.setIcon(icon("circle", emotion.colour))
            grid.addWidget(made, *divmod(number, columns))
            self.emotions[emotion.name] = made
        self.degrees: dict[int, QPushButton] = {}
        for degree, name in degree_names().items():
            choose = partial(self.degree_chosen.emit, degree)
            definition = definitions.get(degree_entry(degree), "")
            self.degrees[degree] = _KeyedChoice(name, DEGREE_KEYS[degree], definition, choose)
        self.setLayout(
            column(
                row(self._heading, None, self.times, self.history),
                self.overrun,
                row(label(tr("Person"), "muted"), (self.person, 1)),
                row(label(tr("Emotion"), "muted"), None, label(tr("Reaction time"), "muted"), self.reaction),
                grid,
                label(tr("Degree"), "muted"),
                row(*self.degrees.values(), spacing=4),
                label(tr("Reason"), "muted"),
                (self.reason, 1),
                margin=12,
                spacing=5,
            )
        )
        for field in (self.person, self.reason, self.reaction):
            field.installEventFilter(self)
        self.completions = {
            "person": Completion(self.person, lambda: earlier("person")),
            "reason": Completion(self.reason, lambda: earlier("reason")),
        }
        self._compositions = {"person": Composition(self.person), "reason": Composition(self.reason)}

    def edit_person(self) -> None:
        if self._segment:
            start_typing(self.person)

    def edit_reason(self) -> None:
        if self._segment:
            self.reason.setFocus()
            self.reason.moveCursor(QTextCursor.MoveOperation.End)

    def edit_reaction(self) -> None:
        start_typing(self.reaction)

    def flag_overrun(self, clip_end: float | None) -> None:
        """`clip_end` is None unless the segment reaches past it."""
        if clip_end is not None:
            self.overrun.setText(tr("Runs past the clip’s end at {time}.", time=clock(clip_end)))
        self.overrun.setVisible(clip_end is not None)

    def show_segment(self, segment: Segment | None, person: str, emotion: str) -> None:
        """Without a segment, shows the `person` and `emotion` that the next one will get."""
        same = segment is not None and self._segment is not None and segment.id == self._segment.id
        self._segment = segment
        if not same:
            self._unsaved.clear()
        self._heading.setText(tr("Time") if segment else tr("Next segment"))
        self.times.show_segment(segment)
        self._showing = True
        for field, text in (("person", person), ("reason", segment.reason if segment else "")):
            # Setting a field to what it already says would move the cursor under the typist.
            typing = same and getattr(self, field).hasFocus()
            busy = field in self._unsaved or (same and self._compositions[field].pending)
            if not busy and not (typing and self._text(field) in (text, "")):
                (self.person.setText if field == "person" else self.reason.setPlainText)(text)
        self._showing = False
        if not self.person.hasFocus():
            self.person.setCursorPosition(0)
        for name, choice in self.emotions.items():
            choice.setChecked(name == (segment.emotion if segment else emotion))
        for degree, choice in self.degrees.items():
            choice.setChecked(segment is not None and degree == segment.degree)
        for control in (self.person, self.reason, *self.degrees.values()):
            control.setEnabled(segment is not None)

    def commit(self) -> None:
        """Stores what has been typed. If that fails, the text stays and the next commit tries again."""
        for composition in self._compositions.values():
            composition.settle()
        self._store()
        self.times.commit()

    def _store_unless_taken(self) -> None:
        # Half a name may be another person's whole name, and storing that would join the two lanes.
        if "person" not in self._unsaved or self._text("person") not in self.people:
            self._store()

    def _store(self) -> None:
        self._pause.stop()
        for field in sorted(self._unsaved):
            if self._text(field) or field == "reason":
                self._store_text(field, self._text(field), self._run)
            self._unsaved.discard(field)

    def _text(self, field: str) -> str:
        if field == "person":
            return " ".join(self.person.text().split())
        return self.reason.toPlainText().strip()

    def _typed(self, field: str) -> None:
        if not self._showing:
            self._unsaved.add(field)
            self._pause.start()
            self.completions[field].offer(self._text(field))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._run = object()
        elif event.type() == QEvent.Type.FocusOut and (
            self._pause.isActive() or (self._text("person") in self.people and self._unsaved)
        ):
            # Not at once: an error raised inside a change of focus would surface in unrelated code.
            QTimer.singleShot(0, self, self._left_field)
        elif event.type() == QEvent.Type.FocusOut and not self._unsaved:
            self._restore_person()
        elif pressed_key(event) in ENTER_KEYS:
            self.finished.emit()
            return True
        return False

    def _left_field(self) -> None:
        self._store()
        self._restore_person()

    def _restore_person(self) -> None:
        if self._segment and not self._text("person") and not self.person.hasFocus():
            self.show_segment(self._segment, self._segment.person, self._segment.emotion)
