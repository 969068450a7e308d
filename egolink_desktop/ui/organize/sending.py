"""Sending work to people elsewhere, and merging what comes back."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain, count
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.progress import Progress
from egolink_desktop.operations.design import stations
from egolink_desktop.operations.design.roster import Person
from egolink_desktop.operations.design.sending import pack_each
from egolink_desktop.operations.exporting.output import file_name
from egolink_desktop.study.file import Study
from egolink_desktop.study.merge import Merge
from egolink_desktop.ui.files import ask_folder
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import button, checkbox, column, confirm, icon_button, label, named, row, tell

_APP = "send/app"
_MOST_LINES = 5


class SendDialog(QDialog):
    def __init__(
        self, parent: QWidget, study: Study, everyone: Sequence[Person], ticked: Collection[str]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Send work"))
        self.resize(640, 520)
        self._study = study
        self.people = named(QListWidget(), tr("People to pack for"))
        for code, own in grouped(everyone, lambda each: each.code).items():
            entry = QListWidgetItem(
                "  ·  ".join(
                    [
                        code,
                        *(
                            tr(
                                "{role}, {done} of {total} done",
                                role=name(each.role),
                                done=each.done,
                                total=each.dealt,
                            )
                            for each in own
                        ),
                    ]
                )
            )
            entry.setData(Qt.ItemDataRole.UserRole, code)
            entry.setCheckState(Qt.CheckState.Checked if code in ticked else Qt.CheckState.Unchecked)
            self.people.addItem(entry)
        self.layout_of = named(QComboBox(), tr("Write"))
        self.layout_of.addItems(
            [
                tr("A zip for each person, with instructions"),
                tr("One folder for them all, for a shared computer"),
            ]
        )
        self.app = named(
            QLineEdit(
                str(QSettings().value(_APP, "")),
                placeholderText=tr("Optional: the built app’s folder or zip"),
            ),
            tr("The app"),
        )
        browse = icon_button(
            "folder-outline",
            tr("Choose the app’s folder"),
            lambda: ask_folder(self, tr("The app"), lambda path: self.app.setText(str(path))),
        )
        self.layout_of.currentIndexChanged.connect(lambda index: self.app.setEnabled(index == 0))
        self.with_clips = checkbox(tr("Include the clips"), True)
        about = tr("Each gets their own items and clips, and no keys to scored items.")
        go = button(
            tr("Choose where…"),
            lambda: ask_folder(self, tr("Choose where to put them"), self._pack),
            role="primary",
        )
        self.people.itemChanged.connect(lambda: go.setEnabled(bool(self._chosen())))
        go.setEnabled(bool(ticked))
        foot = row(self.with_clips, None, button(tr("Cancel"), self.reject), go)
        self.setLayout(
            column(
                label(about, "muted", wrap=True),
                (self.people, 1),
                self.layout_of,
                row((self.app, 1), browse),
                foot,
                margin=18,
            )
        )

    def _chosen(self) -> list[str]:
        entries = map(self.people.item, range(self.people.count()))
        return [
            each.data(Qt.ItemDataRole.UserRole)
            for each in entries
            if each.checkState() == Qt.CheckState.Checked
        ]

    def _pack(self, folder: Path) -> None:
        codes, media, app, is_each = (
            self._chosen(),
            self.with_clips.isChecked(),
            self.app.text().strip(),
            self.layout_of.currentIndex() == 0,
        )
        QSettings().setValue(_APP, app)
        stem = file_name("-".join([self._study.name, *codes])[:60])
        names = chain([stem], (f"{stem} ({number})" for number in count(2)))
        shared = next(folder / each for each in names if not (folder / each).exists())

        def work(own: Study, progress: Progress) -> list[stations.Packed]:
            if is_each:
                return pack_each(own, folder, codes, Path(app) if app else None, media, progress)
            return [stations.pack(own, shared, codes, media, progress)]

        def done(written: list[stations.Packed]) -> None:
            said = (
                tr(
                    "Zips written into {path}: {count}. Send each person their own.",
                    path=folder,
                    count=len(written),
                )
                if is_each
                else tr("Packed {path}. Copy the whole folder to its computer.", path=shared)
            )
            warnings = dict.fromkeys(say(warning) for each in written for warning in each.warnings)
            self.accept()
            tell(cast(QWidget, self.parentWidget()), tr("Send work"), "\n\n".join([said, *warnings]))

        run_job(self, tr("Packing…"), on_study(self._study, work), done)


def merge_returns(
    parent: QWidget, study: Study, paths: Sequence[Path], then: Callable[[], object], *, trust: bool = False
) -> None:
    def done(merged: Merge) -> None:
        then()
        conflicts = [tr("Conflict: {what}", what=say(each)) for each in merged.conflicts]
        text = "\n\n".join(
            [
                say(stations.summary(merged)),
                *conflicts[:_MOST_LINES],
                *map(say, merged.warnings[:_MOST_LINES]),
            ]
        )
        if any(each.reason != "other_item" for each in merged.not_counted):
            confirm(
                parent,
                text,
                tr("Count them all the same"),
                lambda: merge_returns(parent, study, paths, then, trust=True),
                erases=True,
                no=tr("Close"),
            )
        else:
            tell(parent, tr("Merge"), text)

    run_job(
        parent,
        tr("Merging…"),
        on_study(study, lambda own, progress: stations.merge(own, paths, progress, trust=trust)),
        done,
    )
