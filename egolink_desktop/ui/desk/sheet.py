"""This module draws the fact sheet, with a row for each item met so far and a column for each fact or search."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QMenu, QTableView, QWidget

from egolink_desktop.track2.aids.cells import NAME, PLACE, Column, value_of
from egolink_desktop.track2.aids.facts import PART_OF, Item, Key, Listing
from egolink_desktop.track2.aids.filters import Filtered
from egolink_desktop.track2.aids.notebook import Notebook
from egolink_desktop.track2.aids.sheet import End, KindTable, View, parts_of
from egolink_desktop.track2.aids.toolbox import ToolSchema
from egolink_desktop.track2.aids.wording import inline, title
from egolink_desktop.ui.desk.controls import call_count, explained, listing_title, menu_button
from egolink_desktop.ui.desk.fields import KeyKeeper
from egolink_desktop.ui.forms import line_edit
from egolink_desktop.ui.table import Mark, Table
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import Line, button, column, row

_WIDEST_COLUMN = 380


class FactSheet(QWidget):
    """This table shows the fetched facts, for one kind of item at a time."""

    tool_chosen = Signal(str)  # to be used on the selected rows
    kind_shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._notebook: Notebook  # set by `start`
        self._tables: dict[str, KindTable] = {}
        self._view = View([NAME], Filtered([]), {}, None)
        self.kind = ""
        self.table = Table(tr("Facts fetched so far"), [tr("Name")])
        self.table.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.verticalHeader().setDefaultSectionSize(23)
        self.table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.table.selectionModel().selectionChanged.connect(self._show_selection)
        KeyKeeper(self.table, lambda press: press.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down))
        example = tr("Filter: price <80, has sweet, lowest sugar")
        self.filter = line_edit(tr("Filter the rows"), placeholder=example)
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
        self.look_up_button = menu_button(tr("Look up"), "eye-outline", self._offer_look_ups)
        self.look_up_button.setToolTip(tr("Run a tool on the selected rows  (Alt+L)"))
        self.change_button = menu_button(tr("Add or remove"), "pencil-outline", self._offer_changes)
        self.change_button.setToolTip(tr("Fill in a form for each selected row  (Alt+W)"))
        self.count = Line(role="muted")  # placed by the desk
        bar = row(self.look_up_button, self.change_button, self.keep_button, (self.filter, 1))
        self.setLayout(column(bar, (self.table, 1), spacing=6))

    @property
    def selected(self) -> list[Item]:
        return [self._notebook.facts.items[key] for key in self._selected_keys()]

    @property
    def kinds(self) -> list[str]:
        """Return the kinds whose tables have rows, and the one that is shown."""
        return [kind for kind, table in self._tables.items() if table.keys or kind == self.kind]

    @property
    def filters(self) -> dict[str, str]:
        return {kind: table.filter for kind, table in self._tables.items()}

    def start(self, notebook: Notebook, filters: Mapping[str, str]) -> None:
        self.table.clearSelection()
        self._notebook = notebook
        kinds = notebook.tools.kinds or [""]
        self._tables = {kind: KindTable(notebook.facts, kind, filters.get(kind, "")) for kind in kinds}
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
        """Show what is new. Items just `found` come first and are selected, ready for the next look-up."""
        if found:
            items = self._notebook.facts.items
            kinds = (self.kind, *self._tables)
            kind = max(kinds, key=lambda kind: sum(kind in items[key].kinds for key in found))
            of_kind = [key for key in found if kind in items[key].kinds]
            self._tables[kind].bring_up(of_kind, even_if_hidden=named_by_hand)
            self.show_kind(kind, found)
        else:
            self._draw(self._selected_keys())
            self.table.horizontalScrollBar().setValue(0)

    def _selected_keys(self) -> list[Key]:
        chosen = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [self._view.rows.keys[at] for at in chosen]

    def _text(self, key: Key, column: Column) -> str:
        value = value_of(self._notebook.facts, key, column)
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
        if self._tables:
            self._tables[self.kind].sort(self._view.columns[section])
            self._draw(self._selected_keys())
            self.table.scrollToTop()

    def _filter(self, text: str) -> None:
        if self._tables and text != self._tables[self.kind].filter:
            self._tables[self.kind].filter = text
            self._draw(self._selected_keys())

    def _spell_out_filter(self) -> None:
        """Name each term's column, so that a bare `<80` does not move to the next column that is fetched."""
        if not self._view.problem:
            self.filter.setText(", ".join(self._view.rows.terms))

    def _select_shown(self) -> None:
        if not self._view.problem:
            self.table.selectAll()
            self.table.setFocus()

    def _keep(self) -> None:
        selected = self._selected_keys()
        self._tables[self.kind].kept = set(selected) if self.keep_button.isChecked() else set()
        self._draw(selected)

    def _show_selection(self) -> None:
        view, table = self._view, self._tables[self.kind]
        count = len(self.table.selectionModel().selectedRows())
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

    def _offer_changes(self, menu: QMenu) -> None:
        tools = self._notebook.tools.values()
        self._offer_tools(menu, [tool for tool in tools if tool.writes and tool.item and tool.is_personal])

    def _offer_look_ups(self, menu: QMenu) -> None:
        facts, tools = self._notebook.facts, self._notebook.tools.values()
        self._offer_tools(menu, [tool for tool in tools if tool.looks_up])
        for tool in tools:
            if tool.items and not tool.writes and all(facts.rows_for(tool, item) for item in self.selected):
                self._offer(menu, tool, tr("{tool} of each", tool=title(tool.name)))
        for name, parts in parts_of(facts, self._selected_keys()).items():
            text = tr("Select their {list}", list=title(name).lower())
            menu.addAction(f"{text}\t{call_count(0)}", partial(self.refresh, parts, named_by_hand=True))

    def _offer_tools(self, menu: QMenu, tools: Sequence[ToolSchema]) -> None:
        """List the tools for the shown kind first. The rest stay, because a set meal is listed as a dish."""
        for is_for_kind in (True, False):
            for tool in tools:
                if (tool.item == self.kind) == is_for_kind:
                    self._offer(menu, tool, title(tool.name))
            menu.addSeparator()

    def _offer(self, menu: QMenu, tool: ToolSchema, text: str) -> None:
        if not tool.writes:
            calls = self._notebook.unanswered(self._notebook.about(tool.name, item) for item in self.selected)
            text += f"\t{call_count(len(calls))}"
        menu.addAction(text, partial(self.tool_chosen.emit, tool.name))


def _mark(end: End) -> Mark:
    what = tr("Highest") if end.is_highest else tr("Lowest")
    return Mark(
        "arrow-collapse-up" if end.is_highest else "arrow-collapse-down",
        colours().warning if end.is_highest else colours().good,
        tr("{end}, in a tie of {count}", end=what, count=end.tied) if end.tied > 1 else what,
    )
