"""A subject's sitting: its opening, their parts of the study, then the items one after another."""

import time
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QStackedWidget, QWidget

from egolink_desktop.model.items import TRACK2
from egolink_desktop.model.work import Assignment, Attempt
from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import milestones, reach
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.player.preparer import AFTER_PAINTING_MS, CLIPS_AHEAD
from egolink_desktop.ui.take import notices
from egolink_desktop.ui.take.briefing import Briefing
from egolink_desktop.ui.take.opening import Opening
from egolink_desktop.ui.take.part import parts_of
from egolink_desktop.ui.take.stage import Stage, question_of
from egolink_desktop.ui.text import name, tr
from egolink_desktop.ui.widgets import (
    Line,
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

_REST_SECONDS = 120  # a pause that is this long counts as a break


class TakePage(QStackedWidget):
    """A `formal` sitting has an opening and breaks. One that `locks` says first how it can be left."""

    began = Signal()

    def __init__(self, study: Study, subject: str, *, formal: bool, locks: bool) -> None:
        super().__init__()
        self._study, self._subject, self._locks = study, subject, locks
        self._parts = parts_of(study, subject)
        self._break_minutes = get_protocol(study).sitting.break_minutes if formal else float("inf")
        self._rested_at = self._paused_at = time.monotonic()
        self._benchmark = ""
        self._begun = False
        self.start_buttons: dict[str, QPushButton] = {}
        self.stage = Stage(study)
        self.stage.finished.connect(self._follow)
        self._looking_ahead = QTimer(self, singleShot=True, interval=AFTER_PAINTING_MS)
        self._looking_ahead.timeout.connect(self._look_ahead)
        self.position = label(role="heading")
        self._bar = named(QProgressBar(), tr("Progress"))
        pause = button(tr("Pause"), self._show_overview, "pause")
        header = row(self.position, (self._bar, 1), self.stage.status, pause, spacing=16)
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
        if formal and any(part.upcoming() for part in self._parts.values()):
            self._show(notices.welcome(subject, self._open))
        else:
            self._show_overview()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._looking_ahead.stop()
        self.interlude.close()
        self.stage.close()

    def _show(self, page: QWidget) -> None:
        self.interlude.put(page)
        self.setCurrentWidget(self.interlude)
        self.interlude.setFocus()

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            self.began.emit()

    def _open(self) -> None:
        self._begin()
        queue = [given for part in self._parts.values() for given in part.queue]
        opening = Opening(self._study, self._subject, queue)
        opening.done.connect(self._show_overview)
        self._show(opening)
        opening.advance()

    def _show_overview(self) -> None:
        self.stage.leave()
        self._paused_at = time.monotonic()
        self.start_buttons = {}
        if not self._parts:
            advice = tr("The organizer has not added questions or tasks for you.")
            self._show(empty_state("clipboard-text-outline", tr("Nothing to take yet"), advice))
            return
        cards = [self._part_card(benchmark) for benchmark in self._parts]
        advice = tr("Everything is saved as you go. You can stop at any time and come back.")
        if not self.start_buttons:
            title = tr("All done. Thank you!")
            advice = tr("Your answers are saved. Please tell the organizer that you have finished.")
        elif self._benchmark:
            title = tr("Paused")
        else:
            title = tr("Ready when you are") if self._begun else tr("Welcome, {code}", code=self._subject)
        if self.start_buttons and self._locks and not self._begun:
            advice = notices.how_to_leave()
        overview = centred(Line(title, "hero"), label(advice, "muted", wrap=True), *cards)
        if first := self.start_buttons.get(self._benchmark) or next(iter(self.start_buttons.values()), None):
            Keymap(overview, tr("Sitting"), [notices.go_on(first.click, tr("Start"))])
        self._show(overview)
        if self.start_buttons:
            likely = (
                self._benchmark if self._benchmark in self.start_buttons else next(iter(self.start_buttons))
            )
            self.stage.prepare(self._parts[likely].ahead(CLIPS_AHEAD))

    def _part_card(self, benchmark: str) -> QWidget:
        part = self._parts[benchmark]
        action: QWidget = label(tr("Finished"), "good")
        upcoming = part.upcoming()
        done, total = part.progress()
        about = (
            tr("Watch a clip, and serve its customer by using the tools.")
            if benchmark == TRACK2
            else tr("Watch a clip, and answer a question about it.")
        )
        bar = named(QProgressBar(maximum=max(total, 1), value=done), tr("Progress"))
        if upcoming:
            title = tr("Continue") if done or benchmark == self._benchmark else tr("Start")
            action = button(title, partial(self._start, benchmark), "play", "primary")
            self.start_buttons[benchmark] = action
        count = label(tr("{done} of {total}", done=done, total=total), "muted")
        return card(
            row(column(label(name(benchmark), "title"), label(about, "muted")), None, action),
            row((bar, 1), count),
        )

    def _start(self, benchmark: str) -> None:
        self._begin()
        self._benchmark = benchmark
        if time.monotonic() - self._paused_at >= _REST_SECONDS:
            self._rested_at = time.monotonic()
        if benchmark == TRACK2 and "briefing" not in milestones(self._study, self._subject):
            briefing = Briefing()
            briefing.done.connect(partial(self._pass, "briefing"))
            self._show(briefing)
        else:
            self._present()

    def _pass(self, milestone: str, value: object = True) -> None:
        reach(self._study, self._subject, milestone, value)
        self._present()

    def _follow(self, attempt: Attempt) -> None:
        if attempt.assignment.kind == "practice":
            upcoming = self._parts[self._benchmark].upcoming()
            last = upcoming is not None and upcoming.kind != "practice"
            self._show(notices.feedback(self._study, attempt, last, self._advance))
        elif attempt.outcome == "timed_out":  # so that a late key or click does not land on the next item
            self._show(notices.time_is_up(self._advance))
        else:
            self._advance()

    def _advance(self) -> None:
        minutes = (time.monotonic() - self._rested_at) / 60
        if minutes >= self._break_minutes and self._parts[self._benchmark].upcoming():
            self._show(notices.rest(minutes, self._end_break))
        else:
            self._present()

    def _end_break(self) -> None:
        self._rested_at = time.monotonic()
        self._present()

    def _needs_warning(self, given: Assignment) -> bool:
        return (
            given.benchmark != TRACK2
            and question_of(self._study, given).facts.get("domain") == "surgery"
            and "content_warning" not in milestones(self._study, self._subject)
        )

    def _present(self) -> None:
        part = self._parts[self._benchmark]
        given = part.upcoming()
        if given is None:
            self._benchmark = ""
            self._show_overview()
        elif self._needs_warning(given):
            self._show(notices.content_warning(partial(self._pass, "content_warning"), self._show_overview))
        else:
            done, total = part.progress(practice=given.kind == "practice")
            self._bar.setRange(0, total)
            self._bar.setValue(done)
            self.position.setText(
                tr("Practice {number} of {total}", number=done + 1, total=total)
                if given.kind == "practice"
                else tr("Item {number} of {total}", number=done + 1, total=total)
            )
            self.setCurrentWidget(self._working)
            self.interlude.put(None)
            self.stage.present(given)
            self._looking_ahead.start()

    def _look_ahead(self) -> None:
        if self.currentWidget() is self._working:
            self.stage.prepare(self._parts[self._benchmark].ahead(1 + CLIPS_AHEAD)[1:])
