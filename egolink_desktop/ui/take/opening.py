"""The steps before the first item: consent, questionnaire, instructions and sound check."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from egolink_desktop.model.items import TRACK2
from egolink_desktop.model.work import Assignment
from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import milestones, reach
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.ui.keys import Action
from egolink_desktop.ui.take.conditions import shown_in
from egolink_desktop.ui.take.notices import declined, go_on, notice, paragraphs
from egolink_desktop.ui.take.sound_check import SoundCheck
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import Slot, column, label, named

_Pass = Callable[[object], object]


class Opening(Slot):
    """Each step is stored as a milestone when it is passed, and never shown again."""

    done = Signal()

    def __init__(self, study: Study, subject: str, queue: Sequence[Assignment]) -> None:
        super().__init__()
        self._study, self._subject = study, subject
        self._protocol = get_protocol(study)
        self._conditions = {given.condition for given in queue if given.benchmark != TRACK2}
        self._has_tasks = any(given.benchmark == TRACK2 for given in queue)

    def advance(self) -> None:
        steps: tuple[tuple[str, Callable[[_Pass], QWidget], bool], ...] = (
            ("consent", self._consent, True),
            ("questionnaire", self._questionnaire, bool(self._protocol.sitting.questionnaire)),
            ("instructions", self._instructions, True),
            ("sound_check", SoundCheck, any(shown_in(each).sound for each in self._conditions)),
        )
        passed = milestones(self._study, self._subject)
        for name, build, wanted in steps:
            if wanted and name not in passed:
                self.put(build(partial(self._pass, name)))
                return
        self.done.emit()

    def _pass(self, name: str, value: object) -> None:
        reach(self._study, self._subject, name, value)
        self.advance()

    def _consent(self, then: _Pass) -> QWidget:
        lines = paragraphs(
            self._protocol.sitting.consent.strip(),
            tr(
                "This program records your answers, how long you take, and how you play the clips. "
                "They are stored under your code, {code}, and not your name.",
                code=self._subject,
            ),
            tr(
                "Taking part is your choice. You may stop at any time, and ask the organizer to erase your answers."
            ),
        )
        # Enter is no key here, so that nobody agrees by pressing it twice on the page before.
        return notice(
            tr("Do you agree to take part?"),
            lines,
            Action("decline", tr("I do not agree"), ("Alt+N",), lambda: self.put(declined(self.advance))),
            Action("agree", tr("I agree"), ("Alt+Y",), lambda: then(True)),
        )

    def _questionnaire(self, then: _Pass) -> QWidget:
        readers: dict[str, Callable[[], str]] = {}
        parts = []
        for query in self._protocol.sitting.questionnaire:
            field: QComboBox | QLineEdit
            if query.options:
                field = QComboBox()
                field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
                field.addItems(["", *query.options])
                readers[query.text] = field.currentText
            else:
                field = QLineEdit()
                readers[query.text] = field.text
            parts.append(column(label(query.text, "prose", wrap=True), named(field, query.text), spacing=4))

        def answers() -> dict[str, str]:
            return {text: answer for text, read in readers.items() if (answer := read().strip())}

        advice = label(tr("Leave out any that you would rather not answer. Do not give your name."), "muted")
        onwards = Action("on", tr("Continue"), ("Ctrl+Return",), lambda: then(answers()), while_typing=True)
        return notice(tr("About you"), [advice, *parts], onwards)

    def _instructions(self, then: _Pass) -> QWidget:
        lines = [tr("Work alone, and look nothing up. Pause hides the item and stops its clock.")]
        questions, tasks = self._protocol.questions, self._protocol.tasks
        if self._conditions:
            lines.append(
                tr(
                    "For each question, choose the best answer and confirm it. You cannot go back. "
                    "If you are unsure, guess: a skipped question counts as wrong."
                )
            )
            shown = [shown_in(condition) for condition in self._conditions]
            if not all(each.sound and each.picture for each in shown):
                lines.append(tr("Questions may come without sound, picture or any clip. That is on purpose."))
            if questions.must_watch and any(each.clip for each in shown):
                lines.append(tr("You can answer a question once you have played its whole clip."))
            if limit := questions.time_limit:
                lines.append(
                    tr(
                        "A question closes after {seconds} seconds, and only a confirmed answer counts.",
                        seconds=f"{limit:g}",
                    )
                )
        if self._has_tasks:
            lines.append(tr("In each task you serve a customer by using tools. A guided task shows you how."))
            if tasks.must_watch:
                lines.append(tr("You can start on a task once you have played its whole clip."))
            if limit := tasks.time_limit:
                lines.append(tr("A task closes after {seconds} seconds.", seconds=f"{limit:g}"))
        lines.append(tr("If something is wrong with an item, flag it and say why."))
        parts = paragraphs(*lines)
        if own := self._protocol.sitting.instructions.strip():
            parts += [label(tr("From the organizer"), "heading"), *paragraphs(own)]
        return notice(tr("Instructions"), parts, go_on(lambda: then(True)))
