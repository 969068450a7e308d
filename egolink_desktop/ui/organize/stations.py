"""Packing work for other computers, and merging it back."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit

from egolink_desktop.operations.design import stations
from egolink_desktop.operations.design.roster import Workload, workloads
from egolink_desktop.operations.exporting.output import file_name
from egolink_desktop.study.file import Study
from egolink_desktop.study.merge import Merged
from egolink_desktop.ui.files import ask_file, ask_folder, study_filter
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import card, checkbox, column, confirm, empty_state, label, named, row

_CODE = Qt.ItemDataRole.UserRole


class StationsSection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        if study.settings.station:
            advice = tr("When the work is done, copy this station’s file to the organizer, who merges it.")
            self.setLayout(column(empty_state("laptop", tr("This is a station"), advice)))
            return
        self.people = named(QListWidget(), tr("People to pack for"))
        self.people.itemChanged.connect(self._enable)
        self.with_clips = checkbox(tr("Include the clips"), True)
        keymap = Keymap(
            self,
            tr("Stations"),
            [
                Action("pack", tr("Pack…"), ("Ctrl+P",), self._ask_where, "package-variant-closed"),
                Action("merge", tr("Merge…"), ("Ctrl+G",), self._ask_which, "call-merge"),
            ],
        )
        self._pack_button = keymap.text_button("pack", "primary")
        self.packed = label(role="muted", wrap=True)
        self.merged = named(QPlainTextEdit(readOnly=True), tr("What was merged"))
        self.merged.setPlaceholderText(tr("What each merge brings, and any conflicts, will be listed here."))
        packing = card(
            label(tr("Pack a station"), "heading"),
            label(
                tr("Tick who will work on it. It gets their items and clips, and no keys to scored items."),
                "muted",
                wrap=True,
            ),
            (self.people, 1),
            self.packed,
            row(self.with_clips, None, self._pack_button),
        )
        merging = card(
            label(tr("Merge a station"), "heading"),
            label(
                tr("Merge as often as you like, in any order. The study is backed up first."),
                "muted",
                wrap=True,
            ),
            (self.merged, 1),
            row(None, keymap.text_button("merge", "primary")),
        )
        about = tr("Give each computer its own station. Never share one study file over a network drive.")
        self.lay_out(tr("Stations"), about, row(), (row((packing, 1), (merging, 1), spacing=14), 1))
        self._enable()
        self.load(workloads, self._list)

    @property
    def chosen(self) -> list[str]:
        entries = map(self.people.item, range(self.people.count()))
        return [each.data(_CODE) for each in entries if each.checkState() == Qt.CheckState.Checked]

    def _list(self, found: list[Workload]) -> None:
        chosen = self.chosen
        self.people.clear()
        for code in dict.fromkeys(each.code for each in found):
            work = [
                tr("{role}, {done} of {total} done", role=name(each.role), done=each.done, total=each.total)
                for each in found
                if each.code == code
            ]
            entry = QListWidgetItem("  ·  ".join([code, *work]))
            entry.setData(_CODE, code)
            entry.setCheckState(Qt.CheckState.Checked if code in chosen else Qt.CheckState.Unchecked)
            self.people.addItem(entry)
        if not found:
            self.packed.setText(tr("There is nobody to pack for yet. Add people under People."))

    def _enable(self) -> None:
        self._pack_button.setEnabled(bool(self.chosen))

    def _ask_where(self) -> None:
        if self.chosen:
            ask_folder(self, tr("Choose where to put the station’s folder"), self._pack)

    def _pack(self, parent: Path) -> None:
        codes, media = self.chosen, self.with_clips.isChecked()
        stem = file_name("-".join([self.study.name, *codes])[:60])
        out, number = parent / stem, 1
        while out.exists():
            number += 1
            out = parent / f"{stem} ({number})"
        work = on_study(self.study, lambda own, progress: stations.pack(own, out, codes, media, progress))
        run_job(self, tr("Packing…"), work, self._show_packed)

    def _show_packed(self, packed: stations.Packed) -> None:
        done = tr("Packed {path}. Copy the whole folder to its computer.", path=packed.path.parent)
        self.packed.setText("\n".join([done, *map(say, packed.warnings)]))
        for place in range(self.people.count()):
            self.people.item(place).setCheckState(Qt.CheckState.Unchecked)

    def _ask_which(self) -> None:
        ask_file(self, tr("Choose a station’s file"), study_filter(), self._merge)

    def _merge(self, path: Path, *, trust: bool = False) -> None:
        work = on_study(self.study, lambda own, progress: stations.merge(own, [path], progress, trust=trust))
        run_job(self, tr("Merging…"), work, lambda merged: self._show_merged(path, merged))

    def _show_merged(self, path: Path, merged: Merged) -> None:
        conflicts = [tr("Conflict: {what}", what=say(each)) for each in merged.conflicts]
        lines = [str(path), say(stations.summary(merged)), *conflicts, *map(say, merged.warnings), ""]
        self.merged.appendPlainText("\n".join(lines))
        if doubted := sum(each.set_aside != "other_item" for each in merged.set_aside):
            text = tr(
                "Responses set aside because their deal, protocol or clip’s file is not this study’s: {count}.",
                count=doubted,
            )
            confirm(
                self, text, tr("Count them all the same"), lambda: self._merge(path, trust=True), erases=True
            )
        self.load(workloads, self._list)
