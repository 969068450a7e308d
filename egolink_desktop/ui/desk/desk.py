"""The subject's desk: clip and customer on the left, tools and results on the right."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QStackedWidget, QTabBar, QWidget

from egolink_desktop.dialogue.aids.calculator import calculate
from egolink_desktop.dialogue.aids.facts import failed
from egolink_desktop.dialogue.aids.notebook import Notebook
from egolink_desktop.dialogue.conversation import CALL_ALLOWANCE, MAX_CALLS, Conversation
from egolink_desktop.model.work import Event
from egolink_desktop.ui.desk.chat import Chat
from egolink_desktop.ui.desk.results import ResultLog, summary
from egolink_desktop.ui.desk.sheet import FactSheet
from egolink_desktop.ui.desk.tools import ToolPanel
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import Line, button, column, confirm, frame, label, named, row, split


class Desk(QWidget):
    """It knows a task only through its conversation, which gives away neither key nor scene."""

    finished = Signal(str)  # "done" or "skipped"
    acted = Signal()  # after each call or message

    def __init__(self, player: QWidget) -> None:
        super().__init__()
        self._player = player
        self._conversation: Conversation | None = None
        self._locked = False
        self.chat, self.sheet, self.results = Chat(), FactSheet(), ResultLog()
        self.tools = ToolPanel(self.sheet)
        self.calculator = named(QLineEdit(), tr("Calculator"))
        self.calculator.setPlaceholderText(tr("Calculator  (Alt+C)"))
        self.calculator.textChanged.connect(self._calculate)
        self.answer = Line(role="heading")
        self.answer.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.chat.waiting.connect(lambda: self._enable_tools())
        self.chat.said.connect(self._refresh)
        self.chat.said.connect(self.acted)
        self.tools.called.connect(self._show_call)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        actions = (
            ("find", tr("Find a tool"), "Ctrl+K", self._find_tool, ""),
            ("run", tr("Run the tool"), "Ctrl+Return", self._run, ""),
            ("row", tr("Add a row to the list"), "Alt+A", self.tools.add_row, ""),
            (
                "list",
                tr("Use a fetched list in the form"),
                "Alt+U",
                lambda: self._press_aid("list_button"),
                "",
            ),
            ("fetch", tr("Fetch what the form lacks"), "Alt+G", lambda: self._press_aid("fetch_button"), ""),
            ("tabs", tr("Switch between facts and results"), "Alt+T", self._switch_tab, ""),
            ("look", tr("Look up the selected rows"), "Alt+L", self.sheet.look_up_button.click, ""),
            ("change", tr("Add or remove the selected rows"), "Alt+W", self.sheet.change_button.click, ""),
            ("keep", tr("Show only the selected rows"), "Alt+O", self.sheet.keep_button.click, ""),
            ("calculate", tr("Calculator"), "Alt+C", self.calculator.setFocus, ""),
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
        self.skip_button, self.finish_button = map(self.keymap.text_button, ("skip", "finish"))
        self._calls = label(role="muted")
        self._limit = label(tr("No turns or calls are left. Finish the task to go on."), "warning", wrap=True)
        self._limit.hide()
        self.tabs, pages = named(QTabBar(), tr("Facts and results")), QStackedWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for text, page in ((tr("Facts"), self.sheet), (tr("Results"), self.results)):
            self.tabs.addTab(text)
            pages.addWidget(page)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        self._last = Line()
        header = row(self.tabs, (self.calculator, 1), self.answer, self.skip_button, self.finish_button)
        footer = row((self._last, 1), self._calls)
        log = frame(column(header, self._limit, (pages, 1), footer, margin=8, spacing=5), "card")
        self.chat.header.addWidget(self.keymap.button("enlarge"))
        self._back = button(tr("Back to the desk"), self._toggle_large_clip, "arrow-collapse")
        self._back.hide()
        clip = frame(column((player, 1), row(None, self._back), spacing=4))
        self._work = split("desk/tools", Qt.Orientation.Vertical, (self.tools, 245), (log, 375))
        watch = split("desk/chat", Qt.Orientation.Vertical, (clip, 350), (self.chat, 270))
        self.setLayout(
            column(split("desk/sides", Qt.Orientation.Horizontal, (watch, 560), (self._work, 780)), margin=8)
        )

    def start(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.chat.start(conversation)
        notebook = Notebook(conversation)
        self.tools.start(conversation, notebook)
        self.sheet.start(notebook)
        self.tabs.setCurrentIndex(0)
        self.calculator.clear()
        self._last.clear()
        self.results.start(conversation.calls)
        self._set_large_clip(False)
        self._refresh()
        self.setFocus()

    def set_locked(self, locked: bool) -> None:
        """A locked desk can be read, and its clip played or its task skipped."""
        self._locked = locked
        for part in (self.chat, self.sheet, self.finish_button):
            part.setEnabled(not locked)
        self._enable_tools()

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

    def _run(self) -> None:
        if not self._locked:
            self.tools.run()

    def _press_aid(self, name: str) -> None:
        control: QPushButton | None = getattr(self.tools.form.aids, name) if self.tools.form else None
        if control and control.isVisible():
            control.click()

    def _switch_tab(self) -> None:
        self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())
        (self.results if self.tabs.currentIndex() else self.sheet.table).setFocus()

    def _calculate(self, text: str) -> None:
        self.answer.setText(f"= {calculate(text) or '…'}" if text.strip() else "")

    def _show_call(self, call: Event, on_sheet: bool) -> None:
        assert self._conversation
        self.results.add(call)
        result = call.data["result"]
        self._last.setText(summary(call))
        self._last.setStyleSheet(f"color: {colours().bad if failed(result) else colours().good}")
        if not failed(result) and not self._conversation.writes(call.data["tool"]):
            # A cell cannot hold a table, such as a recipe's steps.
            steps = any(
                isinstance(row, dict) and "description" in row
                for rows in result.values()
                if isinstance(rows, list)
                for row in rows
            )
            self.tabs.setCurrentIndex(0 if on_sheet and not steps else 1)
        self._refresh()
        self.acted.emit()

    def _refresh(self) -> None:
        if self._conversation:
            count = len(self._conversation.calls)
            limit = CALL_ALLOWANCE if count <= CALL_ALLOWANCE else MAX_CALLS
            self._calls.setText(tr("Calls left: {left} of {limit}", left=limit - count, limit=limit))
            self._limit.setVisible(self._conversation.over and not self._conversation.stopped)
            self._enable_tools()
            self.chat.refresh()

    def _enable_tools(self) -> None:
        if self._conversation:
            self.tools.setEnabled(not (self._locked or self._conversation.over or self._conversation.waiting))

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
        if self._locked:
            return
        if self.chat.entry.text().strip():
            question = tr(
                "Your last message has not been sent. Finish anyway? You cannot come back to this task."
            )
        elif self._conversation and self._conversation.more_to_ask:
            question = tr("The customer has more to ask. Finish anyway? You cannot come back to this task.")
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
