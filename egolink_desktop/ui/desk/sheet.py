"""Draws the fact sheet: a row for each item met so far, and a column for each fact or search."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QTableView, QWidget

from egolink_desktop.dialogue.aids.cells import NAME, PLACE, Column, value_of
from egolink_desktop.dialogue.aids.facts import PART_OF, Item, Key, Listing
from egolink_desktop.dialogue.aids.notebook import Notebook
from egolink_desktop.dialogue.aids.sheet import End, KindTable, View, parts_of
from egolink_desktop.dialogue.aids.wording import inline, title
from egolink_desktop.ui.desk.fields import keeps_arrows
from egolink_desktop.ui.desk.wording import calls, explained, listing_title
from egolink_desktop.ui.table import Mark, Table
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import Line, button, column, named, row

_WIDEST_COLUMN = 380


class FactSheet(QWidget):
    """It shows one kind of item at a time."""

    tool_chosen = Signal(str)  # to be used on the selected rows
    kind_shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._notebook: Notebook | None = None
        self._tables: dict[str, KindTable] = {}
        self._view: View | None = None
        self.kind = ""
        self.table = Table(tr("Facts fetched so far"), [tr("Name")])
        self.table.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.verticalHeader().setDefaultSectionSize(23)
        self.table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.table.selectionModel().selectionChanged.connect(self._show_selection)
        keeps_arrows(self.table)
        self.filter = named(QLineEdit(), tr("Filter the rows"))
        self.filter.setPlaceholderText(tr("Filter: price <80, has sweet, lowest sugar"))
        self.filter.setToolTip(
            tr("Words, <80, 10..20, has or lacks a tag, lowest or highest. Enter selects the rows.  (Ctrl+F)")
        )
        self.filter.setClearButtonEnabled(True)
        self.filter.setMinimumWidth(130)
        self.filter.textChanged.connect(self._filter)
        self.filter.editingFinished.connect(self._spell_out_filter)
        self.filter.returnPressed.connect(self._select_shown)
        self.keep_button = button(tr("Only these"), self._keep, "filter-outline")
        self.keep_button.setCheckable(True)
        self.keep_button.setToolTip(tr("Hide all but the selected rows  (Alt+O)"))
        self.look_up_button = self._menu_button(tr("Look up"), "eye-outline", writes=False)
        self.look_up_button.setToolTip(tr("Run a tool on the selected rows  (Alt+L)"))
        self.change_button = self._menu_button(tr("Add or remove"), "pencil-outline", writes=True)
        self.change_button.setToolTip(tr("Fill in a form for each selected row  (Alt+W)"))
        self.count = Line(role="muted")  # placed by the desk
        bar = row(self.look_up_button, self.change_button, self.keep_button, (self.filter, 1))
        self.setLayout(column(bar, (self.table, 1), spacing=6))

    @property
    def selected(self) -> list[Item]:
        return [self._notebook.facts.items[key] for key in self._selected_keys()] if self._notebook else []

    @property
    def kinds(self) -> list[str]:
        """Those that have a table with something in it, or else the one that is shown."""
        return [kind for kind, table in self._tables.items() if table.keys or kind == self.kind]

    @property
    def filters(self) -> dict[str, str]:
        return {kind: table.filter for kind, table in self._tables.items()}

    def start(self, notebook: Notebook, filters: Mapping[str, str]) -> None:
        self.table.clearSelection()
        self._notebook, self._view = notebook, None
        self._tables = {
            kind: KindTable(notebook.facts, kind, filters.get(kind, ""))
            for kind in notebook.tools.kinds or [""]
        }
        self.show_kind(max(self._tables, key=lambda kind: bool(self._tables[kind].keys)))

    def show_kind(self, kind: str, selected: Collection[Key] = ()) -> None:
        self.table.clearSelection()
        self.kind = kind
        self.filter.setText(self._tables[kind].filter)
        self.keep_button.setChecked(bool(self._tables[kind].kept))
        self._draw(selected)
        self.table.horizontalScrollBar().setValue(0)
        self.table.scrollToTop()
        self.kind_shown.emit()

    def refresh(self, found: Sequence[Key] = (), *, named_by_hand: bool = False) -> None:
        """Shows what is new. Items just `found` come first and are selected, ready for the next look-up."""
        if found and self._notebook:
            items = self._notebook.facts.items
            kinds = (self.kind, *self._tables)
            kind = max(kinds, key=lambda kind: sum(kind in items[key].kinds for key in found))
            self._tables[kind].bring_up(
                [key for key in found if kind in items[key].kinds], even_if_hidden=named_by_hand
            )
            self.show_kind(kind, found)
        else:
            self._draw(self._selected_keys())
            self.table.horizontalScrollBar().setValue(0)

    def _selected_keys(self) -> list[Key]:
        chosen = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [self._view.rows.keys[at] for at in chosen] if self._view else []

    def _text(self, key: Key, column: Column) -> str:
        value = value_of(self._tables[self.kind].facts, key, column)
        if isinstance(value, list) and len(value) > 1:
            return f"({len(value)}) {inline(value)}"
        return "" if value is None else explained(column if isinstance(column, str) else "", value)

    def _draw(self, selected: Collection[Key]) -> None:
        self.table.clearSelection()
        view = self._view = self._tables[self.kind].view()
        keys, columns = view.rows.keys, view.columns
        self.table.set_rows(
            [[self._text(key, each) for each in columns] for key in keys],
            [self._heading(each) for each in columns],
            {(keys.index(key), columns.index(each)): _mark(end) for (key, each), end in view.ends.items()},
        )
        self.table.resizeColumnsToContents()
        selection, model = QItemSelection(), self.table.model()
        for at, key in enumerate(keys):
            if key in selected:
                selection.select(model.index(at, 0), model.index(at, len(columns) - 1))
        self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self._show_selection()

    def _heading(self, column: Column) -> str:
        if isinstance(column, Listing):
            text = listing_title(column).replace(": ", "\n", 1)
        else:
            text = {NAME: tr("Name"), PLACE: tr("Where"), PART_OF: tr("Part of")}.get(column) or title(column)
        if (order := self._tables[self.kind].sorted_by) and order[0] == column:
            text += " ▼" if order[1] else " ▲"
        return text

    def _sort_by(self, section: int) -> None:
        if self._view:
            self._tables[self.kind].sort(self._view.columns[section])
            self._draw(self._selected_keys())
            self.table.scrollToTop()

    def _filter(self, text: str) -> None:
        if self._tables and text != self._tables[self.kind].filter:
            self._tables[self.kind].filter = text
            self._draw(self._selected_keys())

    def _spell_out_filter(self) -> None:
        """Or a bare `<80` would move to the next column that is fetched."""
        if self._view and not self._view.problem:
            self.filter.setText(", ".join(self._view.rows.terms))

    def _select_shown(self) -> None:
        if self._view and not self._view.problem:
            self.table.selectAll()
            self.table.setFocus()

    def _keep(self) -> None:
        selected = self._selected_keys()
        self._tables[self.kind].kept = set(selected) if self.keep_button.isChecked() else set()
        self._draw(selected)

    def _show_selection(self) -> None:
        if not (view := self._view):
            return
        count, table = len(self.table.selectionModel().selectedRows()), self._tables[self.kind]
        if view.problem:
            text = say(view.problem)
        elif view.rows.undecided:
            text = tr("Rows that lack a fact that the filter needs: {count}", count=len(view.rows.undecided))
        elif table.keys:
            text = tr("{count} of {total} selected", count=count, total=len(view.rows.keys))
        else:
            text = tr("Items that tools find gather here.")
        self.count.setText(text)
        self.count.setStyleSheet(f"color: {colours().warning}" if view.problem or view.rows.undecided else "")
        self.look_up_button.setEnabled(count > 0)
        self.change_button.setEnabled(count > 0)
        self.keep_button.setEnabled(count > 0 or bool(table.kept))

    def _menu_button(self, text: str, icon_name: str, *, writes: bool) -> QPushButton:
        made = button(text, lambda: None, icon_name)
        made.setStyleSheet("QPushButton { padding-right: 22px; }")
        menu = QMenu(made)
        menu.aboutToShow.connect(lambda: self._offer_tools(menu, writes))
        made.setMenu(menu)
        return made

    def _offer_tools(self, menu: QMenu, writes: bool) -> None:
        """Tools for the selected kind of item come first. The rest stay: a set meal is listed as a dish."""
        notebook = self._notebook
        assert notebook
        menu.clear()
        tools = [
            tool
            for tool in notebook.tools.values()
            if (tool.writes and tool.item and tool.is_personal if writes else tool.looks_up)
        ]
        for fitting in (True, False):
            for tool in tools:
                if (tool.item == self.kind) == fitting:
                    cost = len(notebook.unanswered(notebook.about(tool.name, item) for item in self.selected))
                    text = title(tool.name) if writes else f"{title(tool.name)}\t{calls(cost)}"
                    menu.addAction(text, partial(self.tool_chosen.emit, tool.name))
            menu.addSeparator()
        for tool in () if writes else notebook.tools.values():
            if (
                tool.items
                and not tool.writes
                and all(notebook.facts.rows_for(tool, item) for item in self.selected)
            ):
                cost = len(notebook.unanswered(notebook.about(tool.name, item) for item in self.selected))
                text = tr("{tool} of each", tool=title(tool.name))
                menu.addAction(f"{text}\t{calls(cost)}", partial(self.tool_chosen.emit, tool.name))
        for name, parts in ({} if writes else parts_of(notebook.facts, self._selected_keys())).items():
            text = tr("Select their {list}", list=title(name).lower())
            menu.addAction(f"{text}\t{calls(0)}", partial(self.refresh, parts, named_by_hand=True))


def _mark(end: End) -> Mark:
    what = tr("Highest") if end.is_highest else tr("Lowest")
    return Mark(
        "arrow-collapse-up" if end.is_highest else "arrow-collapse-down",
        colours().warning if end.is_highest else colours().good,
        tr("{end}, in a tie of {count}", end=what, count=end.tied) if end.tied > 1 else what,
    )
