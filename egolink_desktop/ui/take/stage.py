"""Shows one item at a time and records what the subject does with it."""

from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget

from egolink_desktop.dialogue.conversation import Conversation
from egolink_desktop.media.locate import find_media
from egolink_desktop.model.items import TRACK2, Kit
from egolink_desktop.model.work import Assignment, Outcome
from egolink_desktop.study import clips, items, scripts
from egolink_desktop.study.file import Study
from egolink_desktop.ui.desk.desk import Desk
from egolink_desktop.ui.endpoint import endpoint_for
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.study_jobs import ask_to_locate
from egolink_desktop.ui.take.question import QuestionView
from egolink_desktop.ui.take.recorder import Recorder, shuffled_order


class Stage(QStackedWidget):
    finished = Signal()

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self._recorder: Recorder | None = None
        self._clip = ""
        self._question_player, self._task_player = self._new_player(), self._new_player()
        self.player = self._question_player
        self.question = QuestionView(self._question_player)
        self.question.picked.connect(self._pick)
        self.question.submitted.connect(lambda choice: self._finish("done", choice))
        self.question.skipped.connect(lambda: self._finish("skipped"))
        self.desk = Desk(self._task_player)
        self.desk.finished.connect(self._finish)
        self.desk.chat.waiting.connect(self._hold_clock)
        self.addWidget(self.question)
        self.addWidget(self.desk)

    def present(self, given: Assignment) -> None:
        self.desk.chat.stop()
        self.player.clear()
        if given.benchmark == TRACK2:
            self._present_task(given)
        else:
            self._present_question(given)
        self._open_clip()

    def leave(self) -> None:
        """Stops the item's clock. The item resumes where it was."""
        recorder, self._recorder = self._recorder, None
        self.desk.chat.stop()
        self.player.clear()
        if recorder:
            recorder.note("leave")

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            self.leave()
        finally:
            self._question_player.close()
            self.desk.close()

    @cached_property
    def _kit(self) -> Kit:
        return items.get_kit(self._study)

    def _new_player(self) -> PlayerPanel:
        player = PlayerPanel()
        player.acted.connect(lambda act, time: self._note(act, time=round(time, 3)))
        player.failed.connect(lambda: self._note("media_failed"))
        player.locate_requested.connect(lambda: ask_to_locate(self, self._study, self._open_clip))
        return player

    def _present_question(self, given: Assignment) -> None:
        question = items.get_question(self._study, given.benchmark, given.item)
        self._recorder = Recorder(
            self._study, given, shuffled_order(self._study, given, len(question.choices))
        )
        self._clip, self.player = question.clip, self._question_player
        self.setCurrentWidget(self.question)
        self.question.show_question(question, self._recorder.attempt.order)
        if picks := [event for event in self._recorder.events if event.kind == "pick"]:
            self.question.show_choice(picks[-1].data["choice"])

    def _present_task(self, given: Assignment) -> None:
        task = items.get_task(self._study, given.item)
        recorder = self._recorder = Recorder(self._study, given)
        self._clip, self.player = task.clip, self._task_player
        self.setCurrentWidget(self.desk)
        conversation = Conversation(
            task,
            self._kit,
            given.condition,
            recorder.events,
            recorder.record,
            script=scripts.get_script(self._study, task.id),
            endpoint=endpoint_for(self._study),
        )
        self.desk.start(conversation)

    def _hold_clock(self, waiting: bool) -> None:
        if self._recorder and waiting:
            self._recorder.pause()
        elif self._recorder:
            self._recorder.resume()

    def _open_clip(self) -> None:
        clip = clips.get_clip(self._study, self._clip)
        self.player.open(find_media(clip), clip.path)

    def _note(self, kind: str, **data: object) -> None:
        if self._recorder:
            self._recorder.note(kind, **data)

    def _pick(self, choice: int) -> None:
        self._note("pick", choice=choice)
        self.question.show_choice(choice)

    def _finish(self, outcome: Outcome, choice: int | None = None) -> None:
        if self._recorder:
            self._recorder.finish(outcome, choice)
            self._recorder = None
            self.desk.chat.stop()
            self.finished.emit()
