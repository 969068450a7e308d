"""The dialogue with the customer."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from egolink_desktop.dialogue.conversation import MAX_TURNS, Conversation
from egolink_desktop.model.work import WHOLE_REQUEST, Event
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, frame, icon_button, label, named, row, scrolled


class Chat(QFrame):
    said = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._conversation: Conversation | None = None
        self._lines: list[QWidget] = []
        self._follows = False
        self._hint = label(role="muted")
        self._turn = label(role="muted")
        self._transcript = column(spacing=6)
        self._area = scrolled(column(self._transcript, None))
        self._area.verticalScrollBar().rangeChanged.connect(self._show_newest)
        self.entry = named(QLineEdit(), tr("Message to the customer"))
        self.entry.setPlaceholderText(tr("Reply to the customer  (Ctrl+R)"))
        self.entry.returnPressed.connect(self.send)
        self._send = icon_button("send", tr("Send"), self.send)
        self.header = row(label(tr("Customer"), "heading"), (self._hint, 1), self._turn, spacing=10)
        self.setLayout(
            column(self.header, (self._area, 1), row(self.entry, self._send, spacing=4), margin=10, spacing=6)
        )

    def start(self, conversation: Conversation) -> None:
        self._conversation = conversation
        for line in self._lines:
            line.hide()
            line.deleteLater()
        self._lines = []
        self._follows = False
        self.entry.clear()
        whole = conversation.condition == WHOLE_REQUEST
        self._hint.setText(tr("In the request, “you” is the customer. You are the agent.") if whole else "")
        self._show(conversation.messages)
        self._area.verticalScrollBar().setValue(0)

    def send(self) -> None:
        if self._conversation and self.entry.text().strip():
            messages = self._conversation.say(self.entry.text())
            self.entry.clear()
            self._follows = True
            self._show(messages)
            self.said.emit()

    def refresh(self) -> None:
        if self._conversation:
            turn = min(self._conversation.turn + 1, MAX_TURNS)
            self._turn.setText(tr("Turn {turn} of {limit}", turn=turn, limit=MAX_TURNS))
            for control in (self.entry, self._send):
                control.setEnabled(not self._conversation.over)

    def _show(self, messages: Sequence[Event]) -> None:
        for message in messages:
            text = label(message.data["text"], wrap=True)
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
            self._area.verticalScrollBar().setValue(bottom)
