"""A read-only table of plain text that stays quick at any length."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from egolink_desktop.ui.text import plain_tooltip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class _Rows(QAbstractTableModel):
    def __init__(self, view: QTableView, columns: Sequence[str]) -> None:
        super().__init__(view)
        self.columns = columns
        self.rows: Sequence[Sequence[object]] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return (
            self.columns[section]
            if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        text = str(self.rows[index.row()][index.column()])
        return text if role == _Role.DisplayRole else plain_tooltip(text)


class Table(QTableView):
    def __init__(self, name: str, columns: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._rows = _Rows(self, columns)
        self.setModel(self._rows)
        self.setShowGrid(False)
        self.setWordWrap(False)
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

    @property
    def rows(self) -> Sequence[Sequence[object]]:
        return self._rows.rows

    @property
    def chosen(self) -> int | None:
        selected = self.selectionModel().selectedRows()
        return selected[0].row() if selected else None

    def set_rows(self, rows: Sequence[Sequence[object]], columns: Sequence[str] | None = None) -> None:
        self._rows.beginResetModel()
        self._rows.rows = rows
        self._rows.columns = columns or self._rows.columns
        self._rows.endResetModel()
        for column in range(len(self._rows.columns) - 1):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, self.columnWidth(column) + 12)
