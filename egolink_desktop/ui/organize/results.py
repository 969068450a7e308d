"""The scores of people and models."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress
from egolink_desktop.operations.scoring.scores import scores_of
from egolink_desktop.report.results import Result, Scores, interval_text, measure_text, percent
from egolink_desktop.study.file import Study, now
from egolink_desktop.ui.files import ask_save
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.about import AboutDialog
from egolink_desktop.ui.organize.chart import ScoreBars
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import export_menu, on_study
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, term, tr
from egolink_desktop.ui.widgets import (
    Slot,
    card,
    column,
    empty_state,
    frame,
    label,
    row,
    scrolled,
    split,
    tell,
)


class ResultsSection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self._results: list[Result] = []
        self.keymap = Keymap(
            self,
            tr("Results"),
            [
                Action("export", tr("Export"), ("Ctrl+E",), lambda: self.export_button.showMenu(), "export"),
                Action("run", tr("Run a model…"), ("Ctrl+R",), self._ask_to_run, "robot-outline"),
                Action(
                    "about", tr("About the subjects…"), ("Ctrl+B",), lambda: AboutDialog(self, study).open()
                ),
                Action(
                    "report", tr("Write report…"), ("Ctrl+P",), self._ask_for_report, "file-chart-outline"
                ),
            ],
        )
        columns = (
            tr("Benchmark"),
            tr("Who"),
            tr("Condition"),
            tr("Subjects"),
            "n",
            tr("Score"),
            tr("95% interval"),
        )
        self.table = Table(tr("Scores"), columns)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self._detail, self.same_items = Slot(), Slot()
        self.notes = label(role="warning", wrap=True)
        self._scores = split(
            "results/three",
            Qt.Orientation.Vertical,
            (self.same_items, 25),
            (
                frame(
                    column(
                        label(tr("Each on its own items, which may differ"), "heading"),
                        (self.table, 1),
                        self.notes,
                    )
                ),
                40,
            ),
            (self._detail, 35),
        )
        self._nothing = empty_state(
            "chart-bar",
            tr("No scores yet"),
            tr("Scores appear once a subject has answered, or a run is imported."),
        )
        self._pages = QStackedWidget()
        for page in (empty_state("timer-sand", tr("Scoring…"), ""), self._nothing, self._scores):
            self._pages.addWidget(page)
        about = tr("People and models are scored by the same functions. Conditions are never pooled.")
        press = self.keymap.text_button
        self.export_button: QPushButton = press("export")
        self.export_button.setMenu(export_menu(self, study))
        self.lay_out(
            tr("Results"),
            about,
            row(press("run"), press("about"), self.export_button, press("report", "primary")),
            (self._pages, 1),
        )
        self.load(scores_of, self._show)

    def _ask_to_run(self) -> None:
        from egolink_desktop.ui.organize.run_model import RunModelDialog

        RunModelDialog(self, self.study, lambda: self.load(scores_of, self._show)).open()

    def _ask_for_report(self) -> None:
        ask_save(self, tr("Write report"), f"{self.study.name}-report", {".html": "HTML"}, self.write_report)

    def write_report(self, out: Path) -> None:
        def work(own: Study, progress: Progress) -> None:
            from egolink_desktop.operations.exporting.reporting import write_report

            write_report(own, out, progress)
            with suppress(UserError):  # a study that cannot be written still has a report
                own.settings.reported_at = now()

        def done(_: None) -> None:
            tell(self, tr("Write report"), tr("Wrote {path}.", path=out))

        run_job(self, tr("Writing the report…"), on_study(self.study, work), done)

    def _show(self, scores: Scores) -> None:
        results = self._results = [*scores.results, *(replace(each, who="pilot") for each in scores.pilots)]
        sentences = [label(say(each.sentence), wrap=True) for each in scores.comparisons]
        self.same_items.put(
            scrolled(column(card(label(tr("People beside models"), "heading"), *sentences), None))
        )
        self.same_items.setVisible(bool(sentences))
        self.notes.setText("\n".join(map(say, scores.notes)))
        self.notes.setVisible(bool(self.notes.text()))
        self.table.set_rows(
            [
                (
                    say(each.benchmark.title),
                    *map(name, (each.who, each.condition)),
                    *(
                        each.subjects or "",
                        each.score.n,
                        percent(each.score.score),
                        interval_text(each.score.ci95),
                    ),
                )
                for each in results
            ]
        )
        self._pages.setCurrentWidget(self._scores if results else self._nothing)
        self.table.selectRow(0)

    def _show_chosen(self) -> None:
        if (chosen := self.table.chosen) is not None:
            self._detail.put(_detail(self._results[chosen]))


def _detail(result: Result) -> QWidget:
    tiles = [
        (card(label(measure_text(measure, value), "title"), label(name(measure), "muted")), 1)
        for measure, value in result.measures.items()
    ]
    bars = [(name(result.who), result.score)]
    if result.ci95_these_items:
        bars.append((tr("For these items"), replace(result.score, ci95=result.ci95_these_items)))
    overall = card(label(tr("Overall"), "heading"), ScoreBars(bars))
    groups = [
        card(
            label(name(grouping), "heading"),
            ScoreBars([(term(group), score) for group, score in scores.items()]),
        )
        for grouping, scores in result.score.groups.items()
    ]
    key = label(tr("Whiskers are 95% intervals. Answer key: {hash}", hash=result.key_hash[:12]), "muted")
    return scrolled(column(overall, row(*tiles), *groups, key, None, spacing=10))
