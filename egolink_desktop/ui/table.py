"""This module shows a read-only table of plain text that stays quick at any length."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QTableView

from egolink_desktop.ui.text import plain_tooltip
from egolink_desktop.ui.theme import icon

_Index = QModelIndex | QPersistentModelIndex
_T = TypeVar("_T")
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_MOST_FITTED_ROWS = 14


class Mark(NamedTuple):
    """A mark makes a cell stand out."""

    icon: str
    colour: str
    meaning: str


class _Rows(QAbstractTableModel):
    def __init__(self, view: QTableView, columns: Sequence[str]) -> None:
        super().__init__(view)
        self.columns = columns
        self.rows: Sequence[Sequence[object]] = ()
        self.marks: Mapping[tuple[int, int], Mark] = {}
        self.bold: Set[tuple[int, int]] = frozenset()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_title = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section] if is_title else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        mark = self.marks.get((index.row(), index.column())) if self.marks else None
        if mark and role == _Role.DecorationRole:
            return icon(mark.icon, mark.colour)
        if role == _Role.FontRole and (index.row(), index.column()) in self.bold:
            font = QFont()
            font.setBold(True)
            return font
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        text = str(self.rows[index.row()][index.column()])
        if role == _Role.DisplayRole:
            return text
        return plain_tooltip(f"{text}\n{mark.meaning}" if mark else text)


class Table(QTableView):
    def __init__(
        self, name: str, columns: Sequence[str], rows: Sequence[Sequence[object]] | None = None
    ) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self._rows = _Rows(self, columns)
        self.setModel(self._rows)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(28)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setResizeContentsPrecision(40)
        header.setMaximumSectionSize(520)
        if rows is not None:
            self.set_rows(rows)

    @property
    def rows(self) -> Sequence[Sequence[object]]:
        return self._rows.rows

    @property
    def chosen(self) -> int | None:
        selected = self.selectionModel().selectedRows()
        return selected[0].row() if selected else None

    def chosen_from(self, listed: Sequence[_T]) -> _T | None:
        """Return the entry of `listed` that the selected row shows."""
        return None if self.chosen is None else listed[self.chosen]

    def on_selection(self, changed: Callable[[], object]) -> None:
        self.selectionModel().selectionChanged.connect(changed)

    def set_rows(
        self,
        rows: Sequence[Sequence[object]],
        columns: Sequence[str] | None = None,
        marks: Mapping[tuple[int, int], Mark] | None = None,
        bold: Set[tuple[int, int]] = frozenset(),
        fit: bool = True,
    ) -> None:
        self._rows.beginResetModel()
        self._rows.rows, self._rows.marks, self._rows.bold = rows, marks or {}, bold
        self._rows.columns = columns or self._rows.columns
        self._rows.endResetModel()
        for column in range(len(self._rows.columns) - 1) if fit else ():
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, self.columnWidth(column) + 12)

    def fit_rows(self) -> None:
        """Make the table as tall as its rows and scroll bar need, for a page that scrolls."""
        rows = min(_MOST_FITTED_ROWS, len(self.rows)) * self.verticalHeader().defaultSectionSize()
        bar = self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + bar + 2 * self.frameWidth())


class LazyRows(Sequence[Sequence[object]]):
    """These rows are made only when they are drawn."""

    def __init__(self, listed: Sequence[Any], cells: Callable[[Any], Sequence[object]]) -> None:
        self._listed, self._cells = listed, cells

    def __len__(self) -> int:
        return len(self._listed)

    def __getitem__(self, place: Any) -> Any:
        return self._cells(self._listed[place])


class Listing(Table, Generic[_T]):
    """This table has a row for each of its entries, whose cells are made by `cells`."""

    def __init__(self, name: str, columns: Sequence[str], cells: Callable[[_T], Sequence[object]]) -> None:
        super().__init__(name, columns)
        self._cells = cells
        self.entries: Sequence[_T] = ()

    @property
    def entry(self) -> _T | None:
        return self.chosen_from(self.entries)

    def show_entries(self, entries: Sequence[_T], chosen: _T | None = None) -> None:
        """List the entries, and select `chosen`, or else the first."""
        self.entries = entries
        self.set_rows(LazyRows(entries, self._cells))
        self.selectRow(entries.index(chosen) if chosen in entries else 0)
