"""What the study holds: importing and checking it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget, QTabWidget

from egolink_desktop.model.problems import Problem
from egolink_desktop.operations.importing.checking import check_study
from egolink_desktop.operations.importing.files import ImportSummary
from egolink_desktop.study import items
from egolink_desktop.study.file import Study
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.history import HistoryView, SourcesView
from egolink_desktop.ui.organize.import_dialog import ImportDialog
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import ask_to_locate, on_study
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, term, tr
from egolink_desktop.ui.widgets import Line, Slot, card, empty_state, label, named, row

_COUNTED = ("clips", "questions", "tasks", "segments", "responses", "episodes")
_WARNINGS_SHOWN = 6


class DataSection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.setAcceptDrops(True)
        self.keymap = Keymap(
            self,
            tr("Data"),
            [
                Action("locate", tr("Locate clips…"), ("Ctrl+L",), self._locate, "folder-search-outline"),
                Action("check", tr("Check"), ("Ctrl+K",), self._check, "stethoscope"),
                Action("import", tr("Import…"), ("Ctrl+I",), self._import, "import"),
            ],
        )
        self.counts = {kind: label(role="hero") for kind in _COUNTED}
        self.outcome, self._warnings = label(role="good", wrap=True), label(role="warning", wrap=True)
        self.problems = Table(tr("Problems"), (tr("Kind"), tr("Item"), tr("Problem")))
        self._empty = empty_state(
            "tray-arrow-down",
            tr("Start by importing"),
            tr("Drop questions, labels, an EgoBench kit or a folder of videos here, or choose Import."),
        )
        self._unchecked = empty_state(
            "stethoscope",
            tr("Check before people start"),
            tr("Check opens every clip and looks for faults in the items and their keys."),
        )
        self._clean = empty_state("check-circle-outline", tr("No problems found"), tr("The study is ready."))
        self._lower, self._sources, self._history = QStackedWidget(), Slot(), Slot()
        self.tabs = named(QTabWidget(), tr("Data"))
        for tab, title in (
            (self._lower, tr("Check")),
            (self._sources, tr("Sources")),
            (self._history, tr("History")),
        ):
            self.tabs.addTab(tab, title)
        for page in (self._empty, self._unchecked, self._clean, self.problems):
            self._lower.addWidget(page)
        tiles = row(
            *((card(count, label(name(kind), "muted")), 1) for kind, count in self.counts.items()), spacing=10
        )
        self.lay_out(
            tr("Data"),
            Line(str(study.path), "muted"),
            self.keymap.buttons(),
            tiles,
            self.outcome,
            self._warnings,
            (self.tabs, 1),
        )
        self._refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self._import([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _refresh(self, outcome: str = "", warnings: str = "") -> None:
        counts, sources = items.counts(self.study), SourcesView(self.study)
        sources.removed.connect(self._show_summary)
        self._sources.put(sources)
        self._history.put(HistoryView(self.study))
        for kind, shown in self.counts.items():
            shown.setText(f"{counts[kind]:,}")
        for line, text in ((self.outcome, outcome), (self._warnings, warnings)):
            line.setText(text)
            line.setVisible(bool(text))
        self._lower.setCurrentWidget(self._unchecked if counts["clips"] else self._empty)

    def _import(self, paths: Sequence[Path] = ()) -> None:
        dialog = ImportDialog(self, self.study, paths)
        dialog.imported.connect(self._show_summary)
        dialog.open()

    def _show_summary(self, summary: ImportSummary) -> None:
        warnings = [say(warning) for warning in summary.warnings[:_WARNINGS_SHOWN]]
        if (more := len(summary.warnings) - _WARNINGS_SHOWN) > 0:
            warnings.append(tr("…and {count} more.", count=more))
        self._refresh(" ".join(map(say, summary.lines())) or tr("Nothing new."), "\n".join(warnings))

    def _locate(self) -> None:
        ask_to_locate(self, self.study, self._refresh)

    def _check(self) -> None:
        run_job(self, tr("Checking…"), on_study(self.study, check_study), self._show_problems)

    def _show_problems(self, problems: list[Problem]) -> None:
        self.problems.set_rows(
            [(term(problem.kind), problem.item, say(problem.message)) for problem in problems]
        )
        self._lower.setCurrentWidget(self.problems if problems else self._clean)
