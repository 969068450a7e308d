"""The dialogue with the customer."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from egolink_desktop.dialogue.conversation import Conversation
from egolink_desktop.dialogue.customers import GREETING, REPEAT
from egolink_desktop.dialogue.language_model import STOP
from egolink_desktop.dialogue.script import MAX_TURNS
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.work import LANGUAGE_MODEL, SCRIPTED, Event
from egolink_desktop.ui.endpoint import Request
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import column, frame, icon_button, label, named, row, scrolled


class Chat(QFrame):
    said = Signal()  # by either side
    waiting = Signal(bool)  # for a language model

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._conversation: Conversation | None = None
        self._lines: list[QWidget] = []
        self._follows = False
        self._request = Request(self)
        self._request.answered.connect(self._hear)
        self._request.failed.connect(self._fail)
        self.hint = label(role="muted", wrap=True)
        self.problem = label(role="warning", wrap=True)
        actions = [
            Action(
                "repeat",
                tr("Ask to repeat (uses a turn)"),
                ("Alt+P",),
                self._repeat,
                "chat-question-outline",
                True,
            ),
            Action("retry", tr("Retry"), ("Alt+Y",), self._ask, "refresh", True),
        ]
        keymap = Keymap(self, tr("Customer"), actions)
        self.repeat_button, self.retry_button = keymap.button("repeat"), keymap.text_button("retry")
        self._failure = frame(row((self.problem, 1), self.retry_button))
        self._failure.hide()
        self._turn = label(role="muted")
        self._transcript = column(spacing=6)
        self._area = scrolled(column(self._transcript, None))
        self._area.verticalScrollBar().rangeChanged.connect(
            self._show_newest, Qt.ConnectionType.QueuedConnection
        )
        self.entry = named(QLineEdit(), tr("Message to the customer"))
        self.entry.setPlaceholderText(tr("Reply to the customer  (Ctrl+R)"))
        self.entry.returnPressed.connect(self.send)
        self._send = icon_button("send", tr("Send"), self.send)
        self.header = row(label(tr("Customer"), "heading"), (self.hint, 1), self._turn, spacing=10)
        reply = row(self.entry, self._send, self.repeat_button, spacing=4)
        self.setLayout(column(self.header, (self._area, 1), self._failure, reply, margin=10, spacing=6))

    def start(self, conversation: Conversation) -> None:
        if conversation is not self._conversation:
            self.stop()
        self._conversation = conversation
        for line in self._lines:
            line.hide()
            line.deleteLater()
        self._lines = []
        self.entry.clear()
        self.repeat_button.setVisible(conversation.condition in (SCRIPTED, LANGUAGE_MODEL))
        self._area.verticalScrollBar().setValue(0)
        self._follows = conversation.turn > 0
        self._catch_up(conversation)

    def stop(self) -> None:
        """Gives up waiting. The customer is asked again when the episode resumes."""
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
        self._follows = conversation.turn > 0
        self._catch_up(conversation)
        self.said.emit()

    def _catch_up(self, conversation: Conversation) -> None:
        for message in [Event("agent", {"text": GREETING}), *conversation.messages][len(self._lines) :]:
            self._show(message)
        self.refresh()
        self.waiting.emit(conversation.waiting)
        self._ask()

    def _ask(self) -> None:
        self._failure.hide()
        if self._conversation and self._conversation.waiting and not self._request.busy:
            self._request.start(self._conversation.question())

    def _hear(self, line: dict[str, Any]) -> None:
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

    def _show(self, message: Event) -> None:
        words = message.data["text"]
        if message.data.get("stop"):
            words = words.replace(STOP, "").strip(" \n#*") or tr("(The customer leaves.)")
        text = label(words, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if message.kind == "agent":
            line = frame(row(None, (frame(column(text, margin=8), "own-bubble"), 3)))
        else:
            line = frame(column(text, margin=8), "bubble")
        self._transcript.addWidget(line)
        line.show()
        self._lines.append(line)

    def _show_newest(self, _top: int, bottom: int) -> None:
        if self._follows:
            # A long message is read from its first line.
            self._area.verticalScrollBar().setValue(min(bottom, self._lines[-1].y()))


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
