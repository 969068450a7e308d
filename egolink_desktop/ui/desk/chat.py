"""This module shows the dialogue with the customer, whose messages are lists to work through."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QLayout, QToolButton, QWidget

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.events import AgentLine, CustomerLine, DialogueLine, LanguageModelLine
from egolink_desktop.model.work import LANGUAGE_MODEL, SCRIPTED
from egolink_desktop.track2.dialogue.conversation import Conversation
from egolink_desktop.track2.dialogue.customers import GREETING, REPEAT
from egolink_desktop.track2.dialogue.language_model import STOP
from egolink_desktop.track2.dialogue.outline import branch, outline
from egolink_desktop.track2.dialogue.script import MAX_TURNS
from egolink_desktop.ui.desk.controls import hotkey
from egolink_desktop.ui.endpoint import Request
from egolink_desktop.ui.forms import line_edit
from egolink_desktop.ui.keys import Keymap
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import column, frame, icon_button, label, named, row, scrolled, split

OPEN, TICKED, STRUCK = "", "ticked", "struck"
_INDENT = 16
_TOP = Qt.AlignmentFlag.AlignTop


class RequestLines(QFrame):
    """This message's lines can be ticked or struck out. The customer sees no marks, and none is scored."""

    pin_pressed = Signal()

    def __init__(self, message: str) -> None:
        super().__init__()
        self.setProperty("role", "bubble")
        self.lines = outline(message)
        self.marks = [OPEN] * len(self.lines)
        self.ticks: list[QCheckBox] = []
        self.labels: list[QLabel] = []
        self.pin_button = _small_button("pin-outline", tr("Keep this request in view"), self.pin_pressed.emit)
        self.pin_button.setCheckable(True)
        rows = column(spacing=3)
        for at, line in enumerate(self.lines):
            tick, text = named(QCheckBox(), tr("Done: {line}", line=line.text)), label(line.text, wrap=True)
            tick.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            tick.clicked.connect(lambda _=False, at=at: self.toggle(at, TICKED))
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            made = row(tick, (text, 1), spacing=2)
            made.setContentsMargins(line.depth * _INDENT, 0, 0, 0)
            made.setAlignment(tick, _TOP)
            if line.depth:
                strike = partial(self.toggle, at, STRUCK)
                button = _small_button("format-strikethrough-variant", tr("This does not apply"), strike)
                made.addWidget(button, 0, _TOP)
            elif at == 0:
                made.addWidget(self.pin_button, 0, _TOP)
            rows.addLayout(made)
            self.ticks.append(tick)
            self.labels.append(text)
        self.setLayout(column(rows, margin=7))

    def toggle(self, at: int, mark: str) -> None:
        """Set or clear a line's mark. A branch is struck out whole."""
        marks, new = list(self.marks), OPEN if self.marks[at] == mark else mark
        for each in branch(self.lines, at) if mark == STRUCK else [at]:
            marks[each] = new
        self.show_marks(marks)

    def mark_next(self, mark: str) -> QLabel | None:
        """Mark the first open line, and return the label of the one to read next."""
        if OPEN in self.marks:
            self.toggle(self.marks.index(OPEN), mark)
        return self.labels[self.marks.index(OPEN)] if OPEN in self.marks else None

    def unmark_last(self) -> None:
        if marked := [at for at, mark in enumerate(self.marks) if mark]:
            self.toggle(marked[-1], self.marks[marked[-1]])

    def show_marks(self, marks: Sequence[str]) -> None:
        self.marks = list(marks)
        for mark, tick, text in zip(marks, self.ticks, self.labels, strict=True):
            tick.setChecked(mark == TICKED)
            line = "line-through" if mark == STRUCK else "none"
            text.setStyleSheet(f"color: {colours().muted}; text-decoration: {line}" if mark else "")


def _small_button(icon: str, title: str, run: Callable[[], object]) -> QToolButton:
    made = icon_button(icon, title, run)
    made.setFixedSize(20, 18)
    made.setStyleSheet("QToolButton { padding: 0; }")
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


class Chat(QFrame):
    said = Signal()  # by either side
    waiting = Signal(bool)  # for a language model

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._conversation: Conversation | None = None
        self._lines: list[QWidget] = []
        self.requests: list[RequestLines] = []
        self.pinned: RequestLines | None = None
        self._home: QLayout | None = None  # where the pinned request came from
        self._request = Request(self)
        self._request.answered.connect(self._hear)
        self._request.failed.connect(self._fail)
        self.hint = label(role="muted", wrap=True)
        self.problem = label(role="warning", wrap=True)
        repeat = tr("Ask to repeat (uses a turn)")
        actions = [
            hotkey("repeat", repeat, "Alt+P", self._repeat, "chat-question-outline"),
            hotkey("retry", tr("Retry"), "Alt+Y", self._ask, "refresh"),
            hotkey("tick", tr("Tick off the next line"), "Alt+N", partial(self._mark, TICKED)),
            hotkey("strike", tr("Strike out the next line’s branch"), "Alt+X", partial(self._mark, STRUCK)),
            hotkey("unmark", tr("Take back the last line’s mark"), "Alt+Shift+N", self._unmark),
            hotkey("pin", tr("Keep this request in view"), "Alt+K", lambda: self._toggle_pin(self._current)),
        ]
        keymap = Keymap(self, tr("Customer"), actions)
        self.repeat_button, self.retry_button = keymap.button("repeat"), keymap.text_button("retry")
        self._failure = frame(row((self.problem, 1), self.retry_button))
        self._failure.hide()
        self._turn = label(role="muted")
        self._transcript = column(spacing=6)
        self._area = scrolled(column(self._transcript, None))
        self._scroll_bar = self._area.verticalScrollBar()
        self._scroll_bar.rangeChanged.connect(self._show_newest, Qt.ConnectionType.QueuedConnection)
        self.entry = line_edit(
            tr("Message to the customer"), placeholder=tr("Reply to the customer  (Ctrl+R)")
        )
        self.entry.returnPressed.connect(self.send)
        self._send = icon_button("send", tr("Send"), self.send)
        self.buttons = row(spacing=0)  # the desk adds its own here
        header = row(label(tr("Customer"), "heading"), (self.hint, 1), self.buttons, spacing=10)
        reply = row(self.entry, self._send, self.repeat_button, self._turn, spacing=4)
        self._board = column()
        self._pinned_area = scrolled(column(self._board, None))
        self._pinned_area.hide()
        panes = split("desk/pinned", Qt.Orientation.Vertical, (self._pinned_area, 4), (self._area, 1))
        self._area.setMinimumHeight(36)
        self.setLayout(column(header, (panes, 1), self._failure, reply, margin=10, spacing=6))

    def start(self, conversation: Conversation) -> None:
        if conversation is not self._conversation:
            self.stop()
        self._conversation = conversation
        self._toggle_pin(self.pinned)
        for line in self._lines:
            line.hide()
            line.deleteLater()
        self._lines, self.requests = [], []
        self.entry.clear()
        self.repeat_button.setVisible(conversation.condition in (SCRIPTED, LANGUAGE_MODEL))
        self._scroll_bar.setValue(0)
        self._catch_up(conversation)

    def draft(self) -> dict[str, Any]:
        pinned = self.requests.index(self.pinned) if self.pinned else None
        return {"reply": self.entry.text(), "marks": [each.marks for each in self.requests], "pinned": pinned}

    def restore(self, draft: Mapping[str, Any]) -> None:
        self.entry.setText(draft["reply"])
        for at, (request, marks) in enumerate(zip(self.requests, draft["marks"], strict=False)):
            if len(marks) == len(request.marks):
                request.show_marks(marks)
            if at == draft["pinned"]:
                self._toggle_pin(request)

    def stop(self) -> None:
        """Give up waiting. The customer is asked again when the episode resumes."""
        self._request.abandon()
        if self._conversation:
            self._conversation.hang_up()
        self._conversation = None

    def send(self) -> None:
        if self._conversation and self.entry.text().strip():
            self._conversation.say(self.entry.text())
            self.entry.clear()
            self._announce(self._conversation)

    def refresh(self) -> None:
        if conversation := self._conversation:
            left = 0 if conversation.over else MAX_TURNS - conversation.turn
            self._turn.setText(tr("Turns left: {left} of {limit}", left=left, limit=MAX_TURNS))
            self.hint.setText(_hint(conversation))
            # The entry stays enabled during a wait, so that it keeps the focus.
            self.entry.setEnabled(not conversation.over)
            self.entry.setReadOnly(conversation.waiting)
            for control in (self._send, self.repeat_button):
                control.setEnabled(not conversation.over and not conversation.waiting)

    def _repeat(self) -> None:
        if self._conversation and self.repeat_button.isEnabled() and self.repeat_button.isVisible():
            self._conversation.say(REPEAT)
            self._announce(self._conversation)

    def _announce(self, conversation: Conversation) -> None:
        self._catch_up(conversation)
        if self.pinned and OPEN not in self.pinned.marks:
            self._toggle_pin(self.pinned)  # it is done with, and must not hide the next
        self.said.emit()

    def _catch_up(self, conversation: Conversation) -> None:
        messages: list[DialogueLine] = [AgentLine(0, GREETING), *conversation.messages]
        for message in messages[len(self._lines) :]:
            self._show(message)
        self.refresh()
        self.waiting.emit(conversation.waiting)
        self._ask()

    def _ask(self) -> None:
        self._failure.hide()
        if self._conversation and self._conversation.waiting and not self._request.busy:
            self._request.start(self._conversation.question())

    def _hear(self, line: CustomerLine) -> None:
        if self._conversation:
            try:
                self._conversation.hear(line)
            except UserError as error:
                self._fail(say(error.message))
            else:
                self._announce(self._conversation)

    def _fail(self, cause: str) -> None:
        self.problem.setText(tr("{cause} Your work is saved. Retry, or call the organizer.", cause=cause))
        self._failure.show()

    def _show(self, message: DialogueLine) -> None:
        words = message.text or ""
        if isinstance(message, LanguageModelLine) and message.stop:
            words = words.replace(STOP, "").strip(" \n#*") or tr("(The customer leaves.)")
        if isinstance(message, AgentLine):
            text = label(words, wrap=True)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            line = frame(row(None, (frame(column(text, margin=8), "own-bubble"), 3)))
        else:
            request = RequestLines(words)
            request.pin_pressed.connect(lambda: self._toggle_pin(request))
            self.requests.append(request)
            line = frame(column(request))
        self._transcript.addWidget(line)
        line.show()
        self._lines.append(line)

    @property
    def _current(self) -> RequestLines | None:
        return self.pinned or next(reversed(self.requests), None)

    def _toggle_pin(self, request: RequestLines | None) -> None:
        """Lift a request out of the dialogue to keep it in view, or put it back."""
        if (before := self.pinned) and self._home:
            self._home.addWidget(before)
            before.pin_button.setChecked(False)
        self.pinned = None if request is before else request
        if self.pinned and (holder := self.pinned.parentWidget()) and (home := holder.layout()):
            self._home = home
            self._board.addWidget(self.pinned)
            self.pinned.pin_button.setChecked(True)
        self._pinned_area.setVisible(self.pinned is not None)

    def _mark(self, mark: str) -> None:
        if self._current and (following := self._current.mark_next(mark)):
            (self._pinned_area if self.pinned else self._area).ensureWidgetVisible(following, 0, 40)

    def _unmark(self) -> None:
        if self._current:
            self._current.unmark_last()

    def _show_newest(self, _top: int, bottom: int) -> None:
        if self._lines:
            # A long message is read from its first line.
            self._scroll_bar.setValue(min(bottom, self._lines[-1].y()))


def _hint(conversation: Conversation) -> str:
    if conversation.stopped:
        return tr("The customer has ended the conversation. Finish the task.")
    if conversation.over:
        return ""
    if conversation.waiting:
        return tr("Waiting for the customer. Your clock is stopped.")
    if conversation.more_to_ask:
        return tr("There is more to come. Do this step, then reply.")
    if conversation.condition == LANGUAGE_MODEL:
        return tr("Do what is asked, then reply.")
    return tr("The customer has no more to ask. Finish when all is done.")
