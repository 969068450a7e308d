"""The selected segment's person, emotion, degree and reason."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QPlainTextEdit, QPushButton

from egolink_desktop.model.segments import Emotion, Segment
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import icon
from egolink_desktop.ui.timeline.scale import clock
from egolink_desktop.ui.widgets import column, label, named, row

TYPING_PAUSE_MS = 500
DEGREE_KEYS = {1: "Q", 2: "W", 3: "E"}


def degree_names() -> dict[int, str]:
    return {1: tr("Mild"), 2: tr("Medium"), 3: tr("Strong")}


class _Choice(QPushButton):
    """Checked only by `setChecked`, so that it never shows a choice that was not stored."""

    def __init__(self, text: str, key: str, run: Callable[[], object]) -> None:
        super().__init__(text)
        named(self, text)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet("QPushButton { text-align: left; padding: 4px 7px; }")
        self.setLayout(row(None, label(key, "muted")))
        self.clicked.connect(lambda: run())
        if layout := self.layout():
            layout.setContentsMargins(0, 0, 7, 0)

    def nextCheckState(self) -> None:
        pass

    def sizeHint(self) -> QSize:
        return QSize(80, 28)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Inspector(QFrame):
    """`store_text(field, text, run)` saves typing; `run` is the same for one visit to a field."""

    emotion_chosen = Signal(str)
    degree_chosen = Signal(int)
    finished = Signal()

    def __init__(self, store_text: Callable[[str, str, object], None], emotions: Sequence[Emotion]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._store_text = store_text
        self._segment: Segment | None = None
        self._unsaved: set[str] = set()
        self._showing = False
        self._run = object()
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.commit)
        self._heading = label(role="heading")
        self._times = label(role="muted")
        self.person = named(QLineEdit(), tr("Person"))
        self.person.setPlaceholderText(tr("What they look like"))
        self.person.textChanged.connect(lambda: self._typed("person"))
        self.reason = named(QPlainTextEdit(), tr("Reason"))
        self.reason.setPlaceholderText(tr("Why they feel it, as a full sentence"))
        self.reason.setTabChangesFocus(True)
        self.reason.setMinimumHeight(44)
        self.reason.textChanged.connect(lambda: self._typed("reason"))
        self.emotions: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setSpacing(4)
        for number, emotion in enumerate(emotions):
            made = _Choice(emotion.name, emotion.key, partial(self.emotion_chosen.emit, emotion.name))
            made.setIcon(icon("circle", emotion.colour))
            grid.addWidget(made, number // 2, number % 2)
            self.emotions[emotion.name] = made
        self.degrees = {
            degree: _Choice(name, DEGREE_KEYS[degree], partial(self.degree_chosen.emit, degree))
            for degree, name in degree_names().items()
        }
        self.setLayout(
            column(
                row(self._heading, None, self._times),
                row(label(tr("Person"), "muted"), (self.person, 1)),
                label(tr("Emotion"), "muted"),
                grid,
                label(tr("Degree"), "muted"),
                row(*self.degrees.values(), spacing=4),
                label(tr("Reason"), "muted"),
                (self.reason, 1),
                margin=12,
                spacing=5,
            )
        )
        for field in (self.person, self.reason):
            field.installEventFilter(self)

    def show_segment(self, segment: Segment | None, person: str, emotion: str) -> None:
        """Without a segment, shows the `person` and `emotion` that the next one will get."""
        same = segment is not None and self._segment is not None and segment.id == self._segment.id
        self._segment = segment
        if not same:
            self._unsaved.clear()
        self._heading.setText(tr("Segment") if segment else tr("Next segment"))
        self._times.setText(f"{clock(segment.start)} – {clock(segment.end)}" if segment else "")
        self._showing = True
        for field, text in (("person", person), ("reason", segment.reason if segment else "")):
            # Setting a field to what it already says would move the cursor under the typist.
            typing = same and getattr(self, field).hasFocus()
            if field not in self._unsaved and not (typing and self._text(field) in (text, "")):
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
        self._pause.stop()
        for field in sorted(self._unsaved):
            if self._text(field) or field == "reason":
                self._store_text(field, self._text(field), self._run)
            self._unsaved.discard(field)

    def _text(self, field: str) -> str:
        return (
            " ".join(self.person.text().split()) if field == "person" else self.reason.toPlainText().strip()
        )

    def _typed(self, field: str) -> None:
        if not self._showing:
            self._unsaved.add(field)
            self._pause.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._run = object()
        elif event.type() == QEvent.Type.FocusOut and self._pause.isActive():
            # Not at once: an error raised inside a change of focus would surface in unrelated code.
            QTimer.singleShot(0, self, self._left_field)
        elif event.type() == QEvent.Type.FocusOut and not self._unsaved:
            self._restore_person()
        elif (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        ):
            self.finished.emit()
            return True
        return False

    def _left_field(self) -> None:
        self.commit()
        self._restore_person()

    def _restore_person(self) -> None:
        if self._segment and not self._text("person") and not self.person.hasFocus():
            self.show_segment(self._segment, self._segment.person, self._segment.emotion)
