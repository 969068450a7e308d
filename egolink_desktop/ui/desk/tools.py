"""The list of tools, beside the chosen tool's form."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QStackedWidget

from egolink_desktop.dialogue.conversation import Conversation
from egolink_desktop.model.work import Event
from egolink_desktop.ui.desk.form import ToolForm
from egolink_desktop.ui.desk.wording import short_titles, title
from egolink_desktop.ui.text import plain_tooltip, tr
from egolink_desktop.ui.theme import colours, icon
from egolink_desktop.ui.widgets import column, label, named, row

TOOL_NAME = Qt.ItemDataRole.UserRole
_ICONS = {"get": "eye-outline", "find": "magnify", "list": "magnify", "compute": "calculator-variant-outline"}


class ToolPanel(QFrame):
    called = Signal(Event)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._conversation: Conversation | None = None
        self._schemas: dict[str, Mapping[str, Any]] = {}
        self._forms: dict[str, ToolForm] = {}
        self._names: dict[str, str] = {}
        self.search = named(QLineEdit(), tr("Find a tool"))
        self.search.setPlaceholderText(tr("Find a tool  (Ctrl+K)"))
        self.search.setFixedWidth(232)
        self.search.textChanged.connect(self._filter)
        self.list = named(QListWidget(), tr("Tools"))
        self.list.setFixedWidth(232)
        # The search box takes the arrow keys for it; here they would belong to the player.
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setIconSize(QSize(16, 16))
        self.list.setStyleSheet("QListView::item { padding: 0 4px; }")
        self.list.currentItemChanged.connect(self._show_form)
        self.list.itemClicked.connect(self._enter_form)
        self._stack = QStackedWidget()
        self._advice = label(
            tr("Choose a tool to look something up or to act for the customer."), "muted", wrap=True
        )
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack.addWidget(self._advice)
        self.setLayout(
            row(column(self.search, self.list, spacing=6), (self._stack, 1), margin=10, spacing=12)
        )

    @property
    def form(self) -> ToolForm | None:
        shown = self._stack.currentWidget()
        return shown if isinstance(shown, ToolForm) else None

    def start(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.list.setCurrentRow(-1)
        self.list.clear()
        self.search.clear()
        for tool in list(self._forms):
            self._discard(tool)
        self._stack.setCurrentWidget(self._advice)
        self._names = {}
        for call in conversation.calls:
            self._remember(call.data["parameters"])
        self._schemas = {schema["name"]: schema for schema in conversation.schemas}
        titles = short_titles(self._schemas)
        for tool in sorted(self._schemas, key=_place):
            if conversation.writes(tool):
                picture = icon("pencil-outline", colours().warning)
            else:
                picture = icon(_ICONS.get(tool.partition("_")[0], "eye-outline"), colours().muted)
            item = QListWidgetItem(picture, titles[tool])
            item.setData(TOOL_NAME, tool)
            item.setSizeHint(QSize(0, 23))
            item.setToolTip(plain_tooltip(f"{title(tool)}\n{self._schemas[tool]['description']}"))
            self.list.addItem(item)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def add_row(self) -> None:
        if self.form and self.isEnabled():
            self.form.add_row()

    def run(self) -> None:
        form = self.form
        if not self._conversation or not form or not self.isEnabled() or (values := form.values()) is None:
            return
        event = self._conversation.call(form.tool, values)
        self._remember(values)
        if form.writes and event.data["result"].get("status") == "success":
            # A fresh form: a second Enter must not repeat the change, nor the next item inherit a price.
            self._discard(form.tool)
            self._show_form(self.list.currentItem())
        if self.form:
            self.form.focus_first_blank()
        self.called.emit(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {int(Qt.Key.Key_Up): -1, int(Qt.Key.Key_Down): 1}.get(event.key())
        if self.search.hasFocus() and step:
            current = self.list.currentRow()
            beyond = [index for index in self._visible_rows()[::step] if (index - current) * step > 0]
            self.list.setCurrentRow(beyond[0] if beyond else current)
        elif self.search.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter_form()
        else:
            super().keyPressEvent(event)

    def _visible_rows(self) -> list[int]:
        return [index for index in range(self.list.count()) if not self.list.isRowHidden(index)]

    def _filter(self, query: str) -> None:
        words = query.casefold().replace("_", " ").split()
        for index in range(self.list.count()):
            item = self.list.item(index)
            name = f"{item.text()} {item.data(TOOL_NAME)}".casefold()
            self.list.setRowHidden(index, not all(word in name for word in words))
        if words:
            self.list.setCurrentRow(next(iter(self._visible_rows()), -1))
        else:
            self.list.scrollTo(self.list.currentIndex())

    def _show_form(self, item: QListWidgetItem | None) -> None:
        if item is None or self._conversation is None:
            self._stack.setCurrentWidget(self._advice)
            return
        tool = item.data(TOOL_NAME)
        if tool not in self._forms:
            self._forms[tool] = ToolForm(self._schemas[tool], self._conversation.writes(tool))
            self._forms[tool].submitted.connect(self.run)
            self._stack.addWidget(self._forms[tool])
        self._forms[tool].offer(self._names)
        self._stack.setCurrentWidget(self._forms[tool])

    def _enter_form(self) -> None:
        if self.form:
            self.search.clear()
            self.form.focus_first_blank()

    def _discard(self, tool: str) -> None:
        form = self._forms.pop(tool)
        self._stack.removeWidget(form)
        form.deleteLater()

    def _remember(self, parameters: Mapping[str, Any]) -> None:
        self._names |= {
            name: value
            for name, value in parameters.items()
            if name.endswith(("_id", "_name")) and isinstance(value, str)
        }


def _place(tool: str) -> tuple[int, str]:
    """Tools are listed as a task goes: look up, search, add up, then all that change something."""
    verb = tool.partition("_")[0]
    return [*_ICONS, verb].index(verb), tool
