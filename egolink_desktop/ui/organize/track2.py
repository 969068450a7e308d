"""This screen shows Track 2's episodes, tool choices and customers' scripts to the organizer."""

from functools import partial

from PySide6.QtGui import QCloseEvent

from egolink_desktop.scoring.episodes import Played, played_episodes
from egolink_desktop.scoring.judging import Judge
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import tab_widget
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.customers import ScriptsPanel
from egolink_desktop.ui.organize.replay import Replay, ToolChoices
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import ask_to_export
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import Slot, column, empty_state, frame, label, waiting_state


class Track2Section(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.replay = Slot(waiting_state(tr("Scoring…")))
        self.choices = ToolChoices()
        note = tr("On the tasks that all of them attempted. Models faced a language-model customer.")
        pages = {
            tr("Episodes"): self.replay,
            tr("Tool choices"): frame(column(label(note, "muted"), self.choices)),
            tr("Customer’s scripts"): ScriptsPanel(study),
        }
        export = partial(ask_to_export, self, study, "egobench")
        actions = [Action("export", tr("Export for the official evaluator…"), ("Ctrl+E",), export, "export")]
        buttons = Keymap(self, tr("Track 2"), actions).buttons()
        about = tr("Replay episodes, compare tool use, and edit what the customer says.")
        self.lay_out(tr("Track 2"), about, (tab_widget(tr("Track 2"), pages), 1), buttons=buttons)
        self.load(played_episodes, self._show)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.replay.close()

    def _show(self, found: tuple[Judge, list[Played]]) -> None:
        judge, played = found
        self.choices.compare(played)
        if played:
            self.replay.put(Replay(self.study, judge, played))
        else:
            advice = tr("They appear once a subject has finished a task, or a run is imported.")
            self.replay.put(empty_state("forum-outline", tr("No episodes yet"), advice))
