"""The study's clips, with search and the number of segments in each."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QTableView, QWidget

from egolink_desktop.ui.text import plain_tooltip, tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import column, label, named

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class ClipModel(QAbstractTableModel):
    """Filters a plain list itself: a proxy model would call into Python for every clip."""

    def __init__(self, clips: Sequence[str], counts: Mapping[str, int], parent: QWidget) -> None:
        super().__init__(parent)
        self.clips = clips
        self.counts = dict(counts)
        self.search("")

    def search(self, text: str) -> None:
        self.beginResetModel()
        self.shown = list(self.clips)
        for word in text.casefold().split():
            self.shown = [clip for clip in self.shown if word in clip.casefold()]
        self.rows = {clip: row for row, clip in enumerate(self.shown)}
        self.endResetModel()

    def set_count(self, clip: str, count: int) -> None:
        self.counts[clip] = count
        if clip in self.rows:
            cell = self.index(self.rows[clip], 1)
            self.dataChanged.emit(cell, cell)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        clip, is_count = self.shown[index.row()], index.column() == 1
        if role == _Role.DisplayRole:
            return str(self.counts.get(clip) or "") if is_count else clip
        if role == _Role.ToolTipRole:
            count = self.counts.get(clip, 0)
            return plain_tooltip(tr("{clip}\nSegments: {count}", clip=clip, count=count))
        if role == _Role.TextAlignmentRole and is_count:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ForegroundRole and is_count:
            return QColor(colours().accent)
        return None


class ClipList(QWidget):
    """Asks for a clip with `chosen`; the highlight follows `set_current`."""

    chosen = Signal(str)

    def __init__(self, clips: Sequence[str], counts: Mapping[str, int]) -> None:
        super().__init__()
        self.current = ""
        self.model = ClipModel(clips, counts, self)
        self.search = named(QLineEdit(), tr("Search clips"))
        self.search.setPlaceholderText(tr("Search clips"))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self._choose(0))
        self.view = named(QTableView(), tr("Clips"))
        self.view.setModel(self.model)
        self.view.setShowGrid(False)
        self.view.setWordWrap(False)
        self.view.setTabKeyNavigation(False)
        self.view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setDefaultSectionSize(28)
        self.view.horizontalHeader().hide()
        self.view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view.setColumnWidth(1, 48)
        self.view.selectionModel().selectionChanged.connect(self._selected)
        self._summary = label(role="muted", wrap=True)
        self.setLayout(column(self.search, (self.view, 1), self._summary))
        self._summarise()

    def set_current(self, clip: str) -> None:
        self.current = clip
        if clip in self.model.rows:
            self.view.setCurrentIndex(self.model.index(self.model.rows[clip], 0))
        else:
            self.view.clearSelection()

    def set_count(self, clip: str, count: int) -> None:
        self.model.set_count(clip, count)
        self._summarise()

    def step(self, by: int) -> None:
        row = self.model.rows.get(self.current)
        self._choose(0 if row is None else row + by)

    def _choose(self, row: int) -> None:
        if 0 <= row < len(self.model.shown):
            self.chosen.emit(self.model.shown[row])

    def _selected(self) -> None:
        for index in self.view.selectionModel().selectedIndexes()[:1]:
            if self.model.shown[index.row()] != self.current:
                self._choose(index.row())

    def _search(self, text: str) -> None:
        self.model.search(text)
        self.set_current(self.current)
        self._summarise()

    def _summarise(self) -> None:
        total, shown = len(self.model.clips), len(self.model.shown)
        if shown < total:
            text = tr("Found: {shown:,} of {total:,}", shown=shown, total=total)
        else:
            marked = sum(map(bool, self.model.counts.values()))
            text = tr("With segments: {marked:,} of {total:,}", marked=marked, total=total)
        self._summary.setText(text)
