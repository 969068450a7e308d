"""A subject's way through consent, practice and items: what comes next, and which acts are allowed."""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from egolink_desktop.model.conditions import shown_in
from egolink_desktop.model.work import Answer, Assignment
from egolink_desktop.operations.design.forecast import expected_seconds, paces
from egolink_desktop.operations.design.gaps import deal_declined
from egolink_desktop.sitting.briefing import milestone_of
from egolink_desktop.sitting.feedback import Feedback, feedback_on
from egolink_desktop.sitting.instructions import instructions
from egolink_desktop.sitting.item import Clock, OpenItem, question_of
from egolink_desktop.sitting.part import parts_of
from egolink_desktop.sitting.sound_test import SoundTest
from egolink_desktop.sitting.steps import (
    Break,
    Briefing,
    Caution,
    Consent,
    Declined,
    Done,
    Instructions,
    Overview,
    Questionnaire,
    Refused,
    TimeIsUp,
    Welcome,
)
from egolink_desktop.study import assignments
from egolink_desktop.study.answers import seconds_worked
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import get_task
from egolink_desktop.study.milestones import milestones, reach
from egolink_desktop.study.pack import completion_code
from egolink_desktop.study.protocol import get_protocol, has_protocol

_LONGEST_READING = 1200  # seconds
REST_SECONDS = 120  # a pause that is this long counts as a break

Step = (
    Welcome
    | Consent
    | Declined
    | Questionnaire
    | Instructions
    | SoundTest
    | Overview
    | Briefing
    | Caution
    | Break
    | OpenItem
    | Feedback
    | TimeIsUp
    | Done
)
_Step = TypeVar("_Step", bound=Step)


class Sitting:
    """`step` is what the subject meets now. An act that does not belong to it raises `Refused`.

    What is passed is stored as a milestone, so a new `Sitting` goes on where the last one stopped.
    """

    def __init__(
        self, study: Study, subject: str, language: str = "en", clock: Clock = time.monotonic
    ) -> None:
        self.study, self.subject, self._language, self._clock = study, subject, language, clock
        self._protocol, self._benchmarks = get_protocol(study), study.benchmarks
        self.parts = parts_of(study, subject)
        # In a study with no design, which is only being looked at, there is no opening and there are no breaks.
        self.is_formal = has_protocol(study) or study.settings.assigned
        self.has_begun = self._language_noted = False
        self._benchmark = ""
        self._rested_at = self._stopped_at = self._shown_at = clock()
        self._pace, self._worked = (
            paces(study, self._protocol),
            seconds_worked(study, subject).get(subject, 0.0),
        )
        self.step: Step = Welcome()
        if not (self.is_formal and self.unfinished):
            self._show_overview()

    @property
    def unfinished(self) -> list[str]:
        """The benchmarks that have items left."""
        return [benchmark for benchmark, part in self.parts.items() if part.upcoming()]

    @property
    def seconds_worked(self) -> float:
        """In all of their sittings, up to the last item."""
        return self._worked

    @cached_property
    def seconds_expected(self) -> float:
        return expected_seconds((given for part in self.parts.values() for given in part.queue), self._pace)

    def ahead(self, count: int) -> list[Assignment]:
        """The items that are likely to come next, after any that is open."""
        likely = self._benchmark or next(iter(self.unfinished), "")
        skipped = isinstance(self.step, OpenItem)
        return self.parts[likely].ahead(count + skipped)[skipped:] if likely else []

    def go_on(self) -> None:
        """From a step that only wants to be read."""
        match self.step:
            case Welcome() | Declined():
                self.has_begun = True
                self._open()
            case Instructions():
                self._pass("instructions")
            case SoundTest(outcome=str(outcome)):
                self._pass("sound_check", outcome)
            case Caution(milestone=milestone):
                reach(self.study, self.subject, milestone)
                self._present()
            case Break():
                self._end_break()
                self._present()
            case Feedback() | TimeIsUp():
                self._advance()
            case _:
                raise Refused("That cannot be done now.")

    def consent(self, *, agrees: bool) -> None:
        self._at(Consent)
        if agrees:
            self._pass("consent")
        else:
            self.step = Declined()

    def answer_questionnaire(self, answers: Mapping[str, str]) -> None:
        """By each query's text. Any may be left out."""
        asked = {query.text for query in self._at(Questionnaire).queries}
        self._pass(
            "questionnaire",
            {text: said.strip() for text, said in answers.items() if text in asked and said.strip()},
        )

    def start(self, benchmark: str) -> None:
        self._at(Overview)
        if benchmark not in self.unfinished:
            raise Refused("That cannot be done now.")
        if self._clock() - self._stopped_at >= REST_SECONDS:
            self._end_break()
        self._benchmark, self.has_begun = benchmark, True
        self._present()

    def end_briefing(self, result: str) -> None:
        """`result` is how its guided task went: "solved", "unsolved" or "skipped"."""
        self._note_reading(milestone_of(self._at(Briefing).domain), result)
        self._present()

    def decline(self) -> None:
        """Leaves out every question that the warning is about. They go to others, and are not counted as wrong."""
        warning = self._benchmarks[self._benchmark].warnings[self._at(Caution).milestone]
        left = self.parts[self._benchmark].ahead(len(self.parts[self._benchmark].queue))
        shown = {given: question_of(self.study, given) for given in left}
        clips = {
            question.clip
            for given, question in shown.items()
            if given.kind != "attention" and warning.covers(question.facts)
        }
        assignments.end(
            self.study, [given for given, question in shown.items() if question.clip in clips], "declined"
        )
        if not self.study.settings.station:
            deal_declined(self.study, waits=False)
        self.parts = parts_of(self.study, self.subject)
        self._show_overview()
        if self._benchmark:
            self._present()

    def pause(self) -> None:
        if not isinstance(self.step, OpenItem | Caution):
            raise Refused("That cannot be done now.")
        if isinstance(self.step, OpenItem):
            self.step.leave()
            self._worked = seconds_worked(self.study, self.subject).get(self.subject, 0.0)
        self._show_overview()

    def _at(self, kind: type[_Step]) -> _Step:
        if not isinstance(self.step, kind):
            raise Refused("That cannot be done now.")
        return self.step

    def _pass(self, milestone: str, value: object = True) -> None:
        self._note_reading(milestone, value)
        self._open()

    def _note_reading(self, milestone: str, value: object) -> None:
        """The time on a page is work too, up to a point."""
        seconds = min(round(self._clock() - self._shown_at), _LONGEST_READING)
        with self.study.writing():
            reach(self.study, self.subject, milestone, value)
            reach(self.study, self.subject, "reading", seconds)
        self._worked, self._shown_at = self._worked + seconds, self._clock()

    def _open(self) -> None:
        """Goes to the first step of the opening that has not been passed."""
        queue, own = [given for part in self.parts.values() for given in part.queue], self._protocol.sitting
        has_sound = any(not given.is_task and shown_in(given.condition).sound for given in queue)
        steps: dict[str, Step | None] = {
            "consent": Consent(own.consent.strip()),
            "questionnaire": Questionnaire(own.questionnaire) if own.questionnaire else None,
            "instructions": Instructions(instructions(self._protocol, queue), own.instructions.strip()),
            "sound_check": SoundTest() if has_sound else None,
        }
        passed = milestones(self.study, self.subject)
        if due := next((step for name, step in steps.items() if step and name not in passed), None):
            self.step = due
        else:
            self._show_overview()

    def _show_overview(self) -> None:
        if self._benchmark not in self.unfinished:
            self._benchmark = ""
        self._stopped_at = self._clock()
        station = self.study.settings.station
        self.step = (
            Overview(self._benchmark)
            if self.unfinished
            else Done(station and completion_code(station, self.subject))
        )

    def _end_break(self) -> None:
        if self._language_noted:  # and so some work was done before it
            reach(self.study, self.subject, "break", {"seconds": round(self._clock() - self._stopped_at)})
        self._rested_at = self._clock()

    def _follow(self, answer: Answer) -> None:
        self._worked += (answer.seconds or 0) - self._resumed_from
        self._show_overview()  # where the subject is left if the next item cannot be opened
        self._benchmark, timed_out = answer.given.benchmark, answer.outcome == "timed_out"
        if answer.given.kind == "practice":
            upcoming = self.parts[self._benchmark].upcoming()
            is_last = upcoming is not None and upcoming.kind != "practice"
            self.step = replace(feedback_on(self.study, answer), timed_out=timed_out, is_last=is_last)
        elif timed_out:
            self.step = TimeIsUp()
        else:
            self._advance()

    def _advance(self) -> None:
        minutes = (self._clock() - self._rested_at) / 60
        if (
            self.is_formal
            and minutes >= self._protocol.sitting.break_minutes
            and self._benchmark in self.unfinished
        ):
            self._stopped_at, self.step = self._clock(), Break(minutes)
        else:
            self._present()

    def _present(self) -> None:
        if (given := self.parts[self._benchmark].upcoming()) is None:
            self._show_overview()
        elif first := self._before(given):
            self.step, self._shown_at = first, self._clock()
        else:
            if not self._language_noted:
                reach(self.study, self.subject, "language", self._language)
                self._language_noted = True
            self.step = OpenItem(self.study, given, self._protocol, self._clock, self._follow)
            self._resumed_from = self.step.answer.seconds or 0

    def _before(self, given: Assignment) -> Briefing | Caution | None:
        passed = milestones(self.study, self.subject)
        if given.is_task:
            domain = get_task(self.study, given.item).domain
            return None if milestone_of(domain) in passed else Briefing(domain)
        for milestone, warning in self._benchmarks[given.benchmark].warnings.items():
            if milestone not in passed and warning.covers(question_of(self.study, given).facts):
                return Caution(milestone, warning.text)
        return None
