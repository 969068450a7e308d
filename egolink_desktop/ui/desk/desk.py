"""The subject's desk: clip and customer on the left, tools and results on the right."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QPushButton, QSplitter, QWidget

from egolink_desktop.dialogue.conversation import CALL_ALLOWANCE, MAX_CALLS, Conversation
from egolink_desktop.model.work import Event
from egolink_desktop.ui.desk.chat import Chat
from egolink_desktop.ui.desk.results import ResultLog
from egolink_desktop.ui.desk.tools import ToolPanel
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, confirm, frame, label, row


class Desk(QWidget):
    """It knows a task only through its conversation, which gives away neither key nor scene."""

    finished = Signal(str)  # "done" or "skipped"

    def __init__(self, player: QWidget) -> None:
        super().__init__()
        self._player = player
        self._conversation: Conversation | None = None
        self.chat, self.tools, self.results = Chat(), ToolPanel(), ResultLog()
        self.chat.said.connect(self._refresh)
        self.tools.called.connect(self._show_call)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        actions = (
            ("find", tr("Find a tool"), "Ctrl+K", self._find_tool, ""),
            ("run", tr("Run the tool"), "Ctrl+Return", self.tools.run, ""),
            ("row", tr("Add a row to the list"), "Alt+A", self.tools.add_row, ""),
            ("reply", tr("Reply to the customer"), "Ctrl+R", self._reply, ""),
            (
                "enlarge",
                tr("Enlarge the clip, or go back"),
                "Ctrl+G",
                self._toggle_large_clip,
                "arrow-expand",
            ),
            ("skip", tr("Skip task"), "Alt+S", self._ask_to_skip, "debug-step-over"),
            ("finish", tr("Finish task"), "Alt+F", self._ask_to_finish, "check"),
        )
        self.keymap = Keymap(
            self,
            tr("Desk"),
            [
                Action(name, title, (key,), run, icon, while_typing=True)
                for name, title, key, run, icon in actions
            ],
        )
        self.skip_button, self.finish_button = self._button("skip"), self._button("finish")
        self._calls = label(role="muted")
        self._limit = label(tr("No turns or calls are left. Finish the task to go on."), "warning", wrap=True)
        self._limit.hide()
        header = row(
            label(tr("Results"), "heading"),
            (self._calls, 1),
            self.skip_button,
            self.finish_button,
        )
        log = frame(column(header, self._limit, (self.results, 1), margin=10, spacing=6), "card")
        self.chat.header.addWidget(self.keymap.button("enlarge"))
        self._back = button(tr("Back to the desk"), self._toggle_large_clip, "arrow-collapse")
        self._back.hide()
        clip = frame(column((player, 1), row(None, self._back), spacing=4))
        self._work = _split(Qt.Orientation.Vertical, (self.tools, 345), (log, 275))
        watch = _split(Qt.Orientation.Vertical, (clip, 400), (self.chat, 220))
        self.setLayout(column(_split(Qt.Orientation.Horizontal, (watch, 720), (self._work, 620)), margin=8))

    def start(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.chat.start(conversation)
        self.tools.start(conversation)
        self.results.start(conversation.calls)
        self._set_large_clip(False)
        self._refresh()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._set_large_clip(False)
            self.setFocus()  # out of any field, so that the player's keys work again
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._conversation = None
        self._player.close()
        super().closeEvent(event)

    def _button(self, action_id: str) -> QPushButton:
        action = self.keymap.actions[action_id]
        made = button(action.title, action.run, action.icon)
        made.setToolTip(f"{action.title}  ({action.key_names})")
        return made

    def _show_call(self, call: Event) -> None:
        self.results.add(call)
        self._refresh()

    def _refresh(self) -> None:
        if self._conversation:
            count = len(self._conversation.calls)
            limit = CALL_ALLOWANCE if count <= CALL_ALLOWANCE else MAX_CALLS
            self._calls.setText(tr("Calls: {count} of {limit}", count=count, limit=limit))
            self._limit.setVisible(self._conversation.over)
            self.tools.setEnabled(not self._conversation.over)
            self.chat.refresh()

    def _find_tool(self) -> None:
        self._set_large_clip(False)
        self.tools.focus_search()

    def _reply(self) -> None:
        self._set_large_clip(False)
        self.chat.entry.setFocus()

    def _toggle_large_clip(self) -> None:
        self._set_large_clip(self._back.isHidden())
        self.setFocus()

    def _set_large_clip(self, large: bool) -> None:
        self._back.setVisible(large)
        self.chat.setVisible(not large)
        self._work.setVisible(not large)

    def _ask_to_finish(self) -> None:
        if self.chat.entry.text().strip():
            question = tr(
                "Your last message has not been sent. Finish anyway? You cannot come back to this task."
            )
        else:
            question = tr("Have you done all that the customer asked? You cannot come back to this task.")
        self._ask(question, tr("Finish task"), "done")

    def _ask_to_skip(self) -> None:
        self._ask(tr("Give up on this task? You cannot come back to it."), tr("Skip task"), "skipped")

    def _ask(self, question: str, verb: str, outcome: str) -> None:
        asked_about = self._conversation

        def end() -> None:
            if self._conversation is asked_about:  # the page may have moved on while the question was open
                self.finished.emit(outcome)

        if asked_about:
            confirm(self, question, verb, end)


def _split(direction: Qt.Orientation, *panes: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(direction)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(8)
    for pane, _ in panes:
        splitter.addWidget(pane)
    # Sizes beyond any screen are scaled down in proportion.
    splitter.setSizes([share * 10 for _, share in panes])
    return splitter
