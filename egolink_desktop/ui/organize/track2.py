"""Track 2 for the organizer: episodes, tool choices and the customer's scripts."""

from functools import partial

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QTabWidget

from egolink_desktop.operations.scoring.episodes import Played, played_episodes
from egolink_desktop.operations.scoring.judging import Judge
from egolink_desktop.study.file import Study
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.customers import ScriptsPanel
from egolink_desktop.ui.organize.replay import Replay, ToolChoices
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import ask_to_export
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import Slot, column, empty_state, frame, label, named


class Track2Section(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.replay = Slot()
        self.replay.put(empty_state("timer-sand", tr("Scoring…"), ""))
        self.choices = ToolChoices()
        self._scripts = ScriptsPanel(study)
        note = label(
            tr("On the tasks that all of them attempted. Models faced a language-model customer."), "muted"
        )
        tabs = named(QTabWidget(), tr("Track 2"))
        tabs.addTab(self.replay, tr("Episodes"))
        tabs.addTab(frame(column(note, self.choices)), tr("Tool choices"))
        tabs.addTab(self._scripts, tr("Customer’s scripts"))
        export = Action(
            "export",
            tr("Export for the official evaluator…"),
            ("Ctrl+E",),
            partial(ask_to_export, self, study, "egobench"),
            "export",
        )
        self.lay_out(
            tr("Track 2"),
            tr("Replay episodes, compare tool use, and edit what the customer says."),
            Keymap(self, tr("Track 2"), [export]).buttons(),
            (tabs, 1),
        )
        self.load(played_episodes, self._show)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.replay.close()
        self._scripts.close()

    def _show(self, found: tuple[Judge, list[Played]]) -> None:
        judge, played = found
        self.choices.compare(played)
        advice = tr("They appear once a subject has finished a task, or a run is imported.")
        self.replay.put(
            Replay(self.study, judge, played)
            if played
            else empty_state("forum-outline", tr("No episodes yet"), advice)
        )
