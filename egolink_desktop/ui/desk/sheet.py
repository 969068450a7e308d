"""The fact sheet: a row for each item met so far, and a column for each fact or list fetched."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QTableView, QWidget

from egolink_desktop.dialogue.aids.facts import Item, Key, Listing
from egolink_desktop.dialogue.aids.notebook import Notebook
from egolink_desktop.ui.desk.fields import keeps_arrows
from egolink_desktop.ui.desk.wording import inline, listing_title, title
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import Line, button, column, named, row

_Column = str | Listing
_NAME, _PLACE = "", " "  # columns that no fact can be called


class FactSheet(QWidget):
    tool_chosen = Signal(str)  # to be used on the selected rows

    def __init__(self) -> None:
        super().__init__()
        self._notebook: Notebook | None = None
        self._order: list[Key] = []
        self._shown: list[Key] = []
        self._kept: set[Key] = set()
        self._columns: list[_Column] = []
        self._sorted: tuple[_Column, bool] | None = None
        self.table = Table(tr("Facts fetched so far"), [tr("Name")])
        self.table.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.verticalHeader().setDefaultSectionSize(23)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.table.selectionModel().selectionChanged.connect(self._show_selection)
        keeps_arrows(self.table)
        self.filter = named(QLineEdit(), tr("Filter the rows"))
        self.filter.setPlaceholderText(tr("Filter the rows"))
        self.filter.setClearButtonEnabled(True)
        self.filter.setMinimumWidth(130)
        self.filter.textChanged.connect(lambda: self._draw(self._selected_keys()))
        self.keep_button = button(tr("Only these"), self._keep, "filter-outline")
        self.keep_button.setCheckable(True)
        self.keep_button.setToolTip(tr("Hide all but the selected rows  (Alt+O)"))
        self.look_up_button = self._menu_button(tr("Look up"), "eye-outline", writes=False)
        self.look_up_button.setToolTip(tr("Run a tool on the selected rows, one call each  (Alt+L)"))
        self.change_button = self._menu_button(tr("Add or remove"), "pencil-outline", writes=True)
        self.change_button.setToolTip(tr("Fill in a form for each selected row  (Alt+W)"))
        self._count = Line(role="muted")
        bar = row(
            self.look_up_button, self.change_button, self.keep_button, (self._count, 2), (self.filter, 1)
        )
        self.setLayout(column(bar, (self.table, 1), spacing=6))

    @property
    def selected(self) -> list[Item]:
        return [self._notebook.facts.items[key] for key in self._selected_keys()] if self._notebook else []

    def start(self, notebook: Notebook) -> None:
        self.table.clearSelection()
        self._notebook, self._order, self._kept, self._sorted = notebook, [], set(), None
        self.keep_button.setChecked(False)
        self.filter.clear()
        self.refresh()

    def refresh(self, found: Sequence[Key] = (), *, named_by_hand: bool = False) -> None:
        """Shows what is new. Items just `found` come first and are selected, ready for the next look-up."""
        assert self._notebook
        selected = self._selected_keys()
        self._order = list(dict.fromkeys([*found, *self._order, *self._notebook.facts.items]))
        if found:
            self._sorted = None
            self.filter.clear()
            if self._kept and named_by_hand:
                self._kept.update(found)
        self._draw(found or selected)
        self.table.horizontalScrollBar().setValue(0)
        if found:
            self.table.scrollToTop()

    def _selected_keys(self) -> list[Key]:
        return [self._shown[at] for at in sorted(i.row() for i in self.table.selectionModel().selectedRows())]

    def _value(self, key: Key, column: _Column) -> Any:
        """None where nothing has been fetched."""
        assert self._notebook
        item = self._notebook.facts.items[key]
        if isinstance(column, Listing):
            count = column.members.get(key)
            return "✓" if count is None and key in column.members else count
        if column in item.facts:
            return "–" if item.facts[column] is None else item.facts[column]
        return {_NAME: item.name, _PLACE: item.place}.get(column)

    def _text(self, key: Key, column: _Column) -> str:
        value = self._value(key, column)
        return "" if value is None else inline(value)

    def _draw(self, selected: Collection[Key]) -> None:
        if not self._notebook:
            return
        self.table.clearSelection()
        facts, words = self._notebook.facts, self.filter.text().casefold().split()
        self._shown = [
            key
            for key in self._order
            if (not self._kept or key in self._kept)
            and all(any(w in self._text(key, c).casefold() for c in (_NAME, *facts.columns)) for w in words)
        ]
        places = [_PLACE] if len({place for place, _ in self._order}) > 1 else []
        # A search that found none of these rows still says something about them; an unfetched fact does not.
        filled = [
            each
            for each in facts.columns
            if (
                each.members
                if isinstance(each, Listing)
                else any(each in facts.items[key].facts for key in self._shown)
            )
        ]
        self._columns = [_NAME, *places, *filled]
        self.table.set_rows(
            [[self._text(key, each) for each in self._columns] for key in self._shown],
            [self._heading(each) for each in self._columns],
        )
        self.table.resizeColumnsToContents()
        selection, model = QItemSelection(), self.table.model()
        for at, key in enumerate(self._shown):
            if key in selected:
                selection.select(model.index(at, 0), model.index(at, len(self._columns) - 1))
        self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self._show_selection()

    def _heading(self, column: _Column) -> str:
        if isinstance(column, Listing):
            text = listing_title(column).replace(": ", "\n", 1)
        else:
            text = {_NAME: tr("Name"), _PLACE: tr("Where")}.get(column) or title(column)
        if self._sorted and self._sorted[0] == column:
            text += " ▼" if self._sorted[1] else " ▲"
        return text

    def _sort_by(self, section: int) -> None:
        """Ties keep their order, so that sorting by two columns in turn ranks by both. Blanks go last."""
        chosen = self._columns[section]
        descending = self._sorted == (chosen, False)
        self._sorted = (chosen, descending)
        values = {key: self._value(key, chosen) for key in self._order}
        numbers = [key for key in values if isinstance(values[key], int | float)]
        texts = [key for key in values if values[key] is not None and key not in numbers]
        self._order = [
            *sorted(numbers, key=lambda key: values[key], reverse=descending),
            *sorted(texts, key=lambda key: inline(values[key]).casefold(), reverse=descending),
            *(key for key in values if values[key] is None),
        ]
        self._draw(self._selected_keys())
        self.table.scrollToTop()

    def _keep(self) -> None:
        selected = self._selected_keys()
        self._kept = set(selected) if self.keep_button.isChecked() else set()
        self._draw(selected)

    def _show_selection(self) -> None:
        count = len(self.table.selectionModel().selectedRows())
        self._count.setText(
            tr("{count} of {total} selected", count=count, total=len(self._shown))
            if self._order
            else tr("Items that tools find gather here.")
        )
        self.look_up_button.setEnabled(count > 0)
        self.change_button.setEnabled(count > 0)
        self.keep_button.setEnabled(count > 0 or bool(self._kept))

    def _menu_button(self, text: str, icon_name: str, *, writes: bool) -> QPushButton:
        made = button(text, lambda: None, icon_name)
        made.setStyleSheet("QPushButton { padding-right: 22px; }")
        menu = QMenu(made)
        menu.aboutToShow.connect(lambda: self._offer_tools(menu, writes))
        made.setMenu(menu)
        return made

    def _offer_tools(self, menu: QMenu, writes: bool) -> None:
        """Tools for the selected kind of item come first. The rest stay: a set meal is listed as a dish."""
        assert self._notebook
        menu.clear()
        kinds = {kind for item in self.selected for kind in item.kinds}
        tools = [
            tool
            for tool in self._notebook.tools.values()
            if (tool.writes and tool.item and tool.is_personal if writes else tool.looks_up)
        ]
        for fitting in (True, False):
            for tool in tools:
                if (tool.item in kinds) == fitting:
                    menu.addAction(title(tool.name), partial(self.tool_chosen.emit, tool.name))
            menu.addSeparator()
