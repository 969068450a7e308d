"""A subject's page: their parts of the study, then the items one after another."""

from functools import partial

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QStackedWidget, QWidget

from egolink_desktop.model.items import TRACK2
from egolink_desktop.model.work import Assignment
from egolink_desktop.study import assignments, attempts
from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import milestones, reach
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.take.briefing import Briefing
from egolink_desktop.ui.take.stage import Stage
from egolink_desktop.ui.text import name, tr
from egolink_desktop.ui.widgets import (
    Slot,
    button,
    card,
    centred,
    column,
    empty_state,
    frame,
    label,
    named,
    row,
)


class TakePage(QStackedWidget):
    def __init__(self, study: Study, subject: str) -> None:
        super().__init__()
        self._study, self._subject = study, subject
        self._parts: dict[str, list[Assignment]] = {}
        for given in assignments.queue(study, subject):
            self._parts.setdefault(given.benchmark, []).append(given)
        self._benchmark = ""
        self.start_buttons: dict[str, QPushButton] = {}
        self._overview = QWidget()
        self.stage = Stage(study)
        self.stage.finished.connect(self._advance)
        self.position = label(role="heading")
        self._bar = named(QProgressBar(), tr("Progress"))
        pause = button(tr("Pause"), self._show_overview, "pause")
        header = row(self.position, (self._bar, 1), pause, spacing=16)
        header.setContentsMargins(14, 8, 10, 0)
        self._working = frame(column(header, (self.stage, 1), spacing=0))
        Keymap(
            self._working,
            tr("Sitting"),
            [Action("pause", tr("Pause"), ("Ctrl+P",), self._show_overview, while_typing=True)],
        )
        self.addWidget(self._working)
        self.interlude = Slot()
        self.addWidget(self.interlude)
        self._show_overview()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.interlude.close()
        self.stage.close()

    def _left(self, benchmark: str) -> list[Assignment]:
        done = attempts.finished_assignments(self._study, self._subject)
        return [given for given in self._parts[benchmark] if given.id not in done]

    def _show_overview(self) -> None:
        self.stage.leave()
        self._overview.deleteLater()
        self.start_buttons = {}
        if self._parts:
            cards = [self._part_card(benchmark) for benchmark in self._parts]
            title = (
                tr("Welcome, {code}", code=self._subject)
                if self.start_buttons
                else tr("All done. Thank you!")
            )
            saved = label(
                tr("Everything is saved as you go. You can stop at any time and come back."), "muted"
            )
            self._overview = centred(label(title, "hero"), saved, *cards)
        else:
            advice = tr("The organizer has not added questions or tasks for you.")
            self._overview = empty_state("clipboard-text-outline", tr("Nothing to take yet"), advice)
        self.addWidget(self._overview)
        self.setCurrentWidget(self._overview)
        if first := next(iter(self.start_buttons.values()), None):
            Keymap(
                self._overview,
                tr("Sitting"),
                [Action("start", tr("Start"), ("Return", "Enter"), first.click)],
            )

    def _part_card(self, benchmark: str) -> QWidget:
        total = len(self._parts[benchmark])
        done = total - len(self._left(benchmark))
        about = (
            tr("Watch a clip, and serve its customer by using the tools.")
            if benchmark == TRACK2
            else tr("Watch a clip, and answer a question about it.")
        )
        bar = named(QProgressBar(maximum=total, value=done), tr("Progress"))
        action: QWidget = label(tr("Finished"), "good")
        if done < total:
            action = button(
                tr("Continue") if done else tr("Start"), partial(self._start, benchmark), "play", "primary"
            )
            self.start_buttons[benchmark] = action
        count = label(tr("{done} of {total}", done=done, total=total), "muted")
        return card(
            row(column(label(name(benchmark), "title"), label(about, "muted")), None, action),
            row((bar, 1), count),
        )

    def _start(self, benchmark: str) -> None:
        self._benchmark = benchmark
        if benchmark == TRACK2 and "briefing" not in milestones(self._study, self._subject):
            briefing = Briefing()
            briefing.done.connect(self._briefed)
            self.interlude.put(briefing)
            self.setCurrentWidget(self.interlude)
        else:
            self._advance()

    def _briefed(self, practice: str) -> None:
        reach(self._study, self._subject, "briefing", practice)
        self._advance()
        self.interlude.put(None)

    def _advance(self) -> None:
        left, total = self._left(self._benchmark), len(self._parts[self._benchmark])
        if not left:
            self._show_overview()
            return
        self._bar.setRange(0, total)
        self._bar.setValue(total - len(left))
        self.position.setText(tr("Item {number} of {total}", number=total - len(left) + 1, total=total))
        self.setCurrentWidget(self._working)
        self.stage.present(left[0])
