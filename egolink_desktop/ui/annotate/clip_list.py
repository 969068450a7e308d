"""An annotator's queue, with search, filters and progress."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QProgressBar,
    QTableView,
    QWidget,
)

from egolink_desktop.annotating.clip_work import next_in_turn
from egolink_desktop.model.segments import ClipNotes
from egolink_desktop.ui.player.preparer import CLIPS_AHEAD
from egolink_desktop.ui.text import plain_tooltip, tr
from egolink_desktop.ui.theme import colours, icon
from egolink_desktop.ui.widgets import column, label, named, row

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_LOOK_AHEAD = 2000  # clips
_UNTOUCHED = ClipNotes()


def _status_names() -> dict[str, str]:
    return {"todo": tr("To do"), "done": tr("Done"), "skipped": tr("Skipped"), "flagged": tr("Flagged")}


class ClipModel(QAbstractTableModel):
    """Filters a plain list itself: a proxy model would call into Python for every clip."""

    def __init__(
        self, clips: Sequence[str], counts: Mapping[str, int], notes: Mapping[str, ClipNotes], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.clips = clips
        self.counts = dict(counts)
        self.notes = {clip: notes.get(clip, _UNTOUCHED) for clip in clips}
        self.tally = Counter(each.status for each in self.notes.values())
        self._icons = {
            "todo": icon("circle-outline", colours().muted),
            "done": icon("check-circle", colours().good),
            "skipped": icon("debug-step-over", colours().muted),
            "flagged": icon("flag", colours().warning),
        }
        self.search("", "")

    def search(self, text: str, status: str) -> None:
        """Words are looked for in a clip's name and remark. An empty `status` stands for any."""
        self.beginResetModel()
        notes = self.notes
        self.shown = [clip for clip in self.clips if not status or notes[clip].status == status]
        for word in text.casefold().split():
            self.shown = [clip for clip in self.shown if word in f"{clip} {notes[clip].remark}".casefold()]
        self.rows = {clip: at for at, clip in enumerate(self.shown)}
        self.endResetModel()

    def set_count(self, clip: str, count: int) -> None:
        self.counts[clip] = count
        self._changed(clip)

    def set_notes(self, clip: str, notes: ClipNotes) -> None:
        self.tally[self.notes[clip].status] -= 1
        self.tally[notes.status] += 1
        self.notes[clip] = notes
        self._changed(clip)

    def _changed(self, clip: str) -> None:
        if clip in self.rows:
            self.dataChanged.emit(self.index(self.rows[clip], 0), self.index(self.rows[clip], 1))

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        clip, is_count = self.shown[index.row()], index.column() == 1
        notes = self.notes[clip]
        if role == _Role.DisplayRole:
            return str(self.counts.get(clip) or "") if is_count else clip
        if role == _Role.DecorationRole and not is_count:
            return self._icons[notes.status]
        if role in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            count = tr("Segments: {count}", count=self.counts.get(clip, 0))
            text = "\n".join(filter(None, (clip, _status_names()[notes.status], notes.remark, count)))
            return plain_tooltip(text) if role == _Role.ToolTipRole else text
        if role == _Role.TextAlignmentRole and is_count:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ForegroundRole and is_count:
            return QColor(colours().accent)
        return None


class ClipList(QWidget):
    """Asks for a clip with `chosen`; the highlight follows `set_current`."""

    chosen = Signal(str)

    def __init__(
        self, clips: Sequence[str], counts: Mapping[str, int], notes: Mapping[str, ClipNotes]
    ) -> None:
        super().__init__()
        self.current = ""
        self.model = ClipModel(clips, counts, notes, self)
        self._places = {clip: at for at, clip in enumerate(clips)}
        self.search = named(QLineEdit(), tr("Search clips"))
        self.search.setPlaceholderText(tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self._choose(0))
        self.filter = named(QComboBox(), tr("Show clips by status"))
        self.filter.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for status, title in {"": tr("All"), **_status_names()}.items():
            self.filter.addItem(title, status)
        self.filter.currentIndexChanged.connect(self._search)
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
        self.summary = label(role="muted", wrap=True)
        self.progress = named(QProgressBar(textVisible=False, maximum=len(clips)), tr("Progress"))
        self.progress.setFixedHeight(6)
        finding = row((self.search, 1), self.filter, spacing=4)
        self.setLayout(column(finding, (self.view, 1), self.progress, self.summary, spacing=6))
        self._summarise()

    def set_current(self, clip: str) -> None:
        self.current = clip
        if clip in self.model.rows:
            self.view.setCurrentIndex(self.model.index(self.model.rows[clip], 0))
        else:
            self.view.clearSelection()

    def set_notes(self, clip: str, notes: ClipNotes) -> None:
        moved = notes.status != self.model.notes[clip].status
        self.model.set_notes(clip, notes)
        if moved and self.filter.currentData():
            self._search()
        self._summarise()

    def next_filter(self) -> None:
        self.filter.setCurrentIndex((self.filter.currentIndex() + 1) % self.filter.count())

    def step(self, by: int) -> None:
        """Also from a clip that the search or filter hides."""
        here = self._places[self.current]
        beyond = (clip for clip in self.model.shown[::by] if (self._places[clip] - here) * by > 0)
        if clip := next(beyond, None):
            self.chosen.emit(clip)

    def likely_next(self) -> list[str]:
        """Where finishing this clip leads, and stepping on from it."""
        after = self._places[self.current] + 1
        near = [clip for clip in self.model.clips[after : after + _LOOK_AHEAD] if clip in self.model.rows]
        to_do = [clip for clip in near if self.model.notes[clip].status == "todo"]
        return list(dict.fromkeys([*to_do[:1], *near[:1], *to_do, *near]))[:CLIPS_AHEAD]

    def next_to_do(self) -> str | None:
        """The next after the current clip, going round. Those that the search found come first."""
        to_do = {clip for clip, notes in self.model.notes.items() if notes.status == "todo"}
        waiting = next_in_turn(self.model.clips, self.current, to_do)
        return next((clip for clip in waiting if clip in self.model.rows), waiting[0] if waiting else None)

    def _choose(self, at: int) -> None:
        if 0 <= at < len(self.model.shown):
            self.chosen.emit(self.model.shown[at])

    def _selected(self) -> None:
        for index in self.view.selectionModel().selectedIndexes()[:1]:
            if self.model.shown[index.row()] != self.current:
                self._choose(index.row())

    def _search(self) -> None:
        self.model.search(self.search.text(), self.filter.currentData())
        self.set_current(self.current)
        self._summarise()

    def _summarise(self) -> None:
        total, shown, tally = len(self.model.clips), len(self.model.shown), self.model.tally
        self.progress.setValue(total - tally["todo"])
        parts = [tr("{done:,} of {total:,} done", done=tally["done"], total=total)]
        if tally["skipped"]:
            parts.append(tr("{count:,} skipped", count=tally["skipped"]))
        if tally["flagged"]:
            parts.append(tr("{count:,} flagged", count=tally["flagged"]))
        if shown < total:
            parts.append(tr("{count:,} found", count=shown))
        self.summary.setText(" · ".join(parts))
