"""Shows one item at a time, as the protocol wants it shown, and records what the subject does with it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMessageBox, QStackedWidget

from egolink_desktop.dialogue.conversation import Conversation
from egolink_desktop.media.locate import find_media
from egolink_desktop.model.attention import attention_question
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import TRACK2, Kit, Question
from egolink_desktop.model.segments import SUBTITLES
from egolink_desktop.model.work import SOUND_AND_PICTURE, Assignment, Outcome
from egolink_desktop.study import clips, items, scripts
from egolink_desktop.study.cues import get_cues
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.ui.desk.desk import Desk
from egolink_desktop.ui.endpoint import endpoint_for
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.take.conditions import shown_in
from egolink_desktop.ui.take.locate import ask_for_clips
from egolink_desktop.ui.take.question import QuestionView
from egolink_desktop.ui.take.recorder import Recorder, shuffled_order
from egolink_desktop.ui.take.remarks import FlagDialog
from egolink_desktop.ui.take.status import Status
from egolink_desktop.ui.take.viewing import Viewing

SAVE_EVERY_MS = 3000


def question_of(study: Study, given: Assignment) -> Question:
    if given.kind == "attention":
        return attention_question(given)
    return items.get_question(study, given.benchmark, given.item)


class Stage(QStackedWidget):
    """Whoever holds it also finds a place for its `status`."""

    finished = Signal(object)  # the Attempt, with its outcome and choice

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._unsent: dict[str, str] = {}  # the half-typed reply of the attempt that was paused
        self._study, self._protocol = study, get_protocol(study)
        self._recorder: Recorder | None = None
        self._viewing: Viewing | None = None
        self._clip, self._shown, self._clip_failed = "", shown_in(SOUND_AND_PICTURE), False
        self._question_player, self._task_player = self._new_player(), self._new_player()
        self.player = self._question_player
        self.status = Status(self._ask_to_flag)
        self.question = QuestionView(self._question_player)
        self.question.picked.connect(self._pick)
        self.question.submitted.connect(lambda choice: self._finish("done", choice))
        self.question.skipped.connect(lambda: self._finish("skipped"))
        self.desk = Desk(self._task_player)
        self.desk.finished.connect(self._finish)
        self.desk.chat.waiting.connect(self._hold_clock)
        self.addWidget(self.question)
        self.addWidget(self.desk)
        self._confidence = self.question.confidence
        self.question.confidence.rated.connect(self._rate)
        self.status.confidence.rated.connect(self._rate)
        self._countdown, self._saving = QTimer(self, interval=100), QTimer(self, interval=SAVE_EVERY_MS)
        self._countdown.timeout.connect(self._count_down)
        self._saving.timeout.connect(self._save)

    def present(self, given: Assignment) -> None:
        self._stop()
        self._shown, self._clip_failed = shown_in(given.condition), False
        is_task = given.benchmark == TRACK2
        recorder = self._present_task(given) if is_task else self._present_question(given)
        if self._protocol.items(given.benchmark).must_watch and self._shown.clip:
            self._viewing = Viewing(recorder)
        self.status.confidence.hide()
        self._confidence = self.status.confidence if is_task else self.question.confidence
        self._confidence.setVisible(self._protocol.sitting.ask_confidence)
        self._confidence.show_level(recorder.attempt.confidence)
        self.status.show_flagged(recorder.attempt.flag is not None)
        self.status.show_time(recorder.seconds_left)
        if recorder.seconds_left is not None:
            self._countdown.start()
        self._saving.start()
        self._open_clip()

    def prepare(self, upcoming: Sequence[Assignment]) -> None:
        """Gets the clips of the items that come next ready."""
        questions: list[Media] = []
        tasks: list[Media] = []
        for given in upcoming:
            is_task = given.benchmark == TRACK2
            with suppress(UserError):  # it is reported when the item is reached
                item = items.get_task(self._study, given.item) if is_task else question_of(self._study, given)
                if shown_in(given.condition).clip and (
                    media := find_media(clips.get_clip(self._study, item.clip))
                ):
                    (tasks if is_task else questions).append(media)
        self._question_player.prepare(questions)
        self._task_player.prepare(tasks)

    def leave(self) -> None:
        """Stops the item's clock. The item resumes where it was."""
        if self._viewing:
            self._viewing.save()
        if self._recorder:
            self._recorder.note("leave")
            self._unsent = {self._recorder.attempt.id: self.desk.chat.entry.text()}
        self._stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            self.leave()
        finally:
            self._stop()
            self.question.strip.close()
            self._question_player.close()
            self.desk.close()

    @cached_property
    def _kit(self) -> Kit:
        return items.get_kit(self._study)

    def _new_player(self) -> PlayerPanel:
        player = PlayerPanel()
        player.acted.connect(lambda act, time: self._note(act, time=round(time, 3)))
        player.failed.connect(self._do_without_clip)
        player.opened.connect(self._show_lock)
        player.played.connect(self._watch)
        player.locate_requested.connect(lambda: ask_for_clips(self, self._study, self._open_clip))
        return player

    def _stop(self) -> None:
        self._recorder = self._viewing = None
        self._countdown.stop()
        self._saving.stop()
        self.desk.chat.stop()
        self.player.clear()

    def _begin(self, given: Assignment, order: Sequence[int] = ()) -> Recorder:
        self._recorder = Recorder(self._study, given, order, self._protocol.items(given.benchmark).time_limit)
        return self._recorder

    def _present_question(self, given: Assignment) -> Recorder:
        question = question_of(self._study, given)
        recorder = self._begin(given, shuffled_order(self._study, given, len(question.choices)))
        self._clip, self.player = question.clip, self._question_player
        self.setCurrentWidget(self.question)
        self.question.offer(clip=self._shown.clip, picture=self._shown.picture)
        self.question.show_question(question, recorder.attempt.order)
        if pick := recorder.last("pick"):
            self.question.show_choice(pick.data["choice"])
        return recorder

    def _present_task(self, given: Assignment) -> Recorder:
        task = items.get_task(self._study, given.item)
        recorder = self._begin(given)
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
        self.desk.chat.entry.setText(self._unsent.get(recorder.attempt.id, ""))
        return recorder

    def _hold_clock(self, waiting: bool) -> None:
        if self._recorder and waiting:
            self._recorder.pause()
        elif self._recorder:
            self._recorder.resume()

    def _count_down(self) -> None:
        if self._recorder:
            left = self._recorder.seconds_left
            self.status.show_time(left)
            if left == 0:
                self._countdown.stop()
                self._finish("timed_out")

    def _save(self) -> None:
        # The subject's next act reports a study that cannot be written; a timer would do so without end.
        with suppress(UserError):
            if self._viewing:
                self._viewing.save()
            if self._recorder:
                self._recorder.save_clock()

    def _open_clip(self) -> None:
        self._clip_failed = False
        if self._recorder and self._shown.clip:
            clip, shown = clips.get_clip(self._study, self._clip), self._shown
            self.player.open(find_media(clip), clip.path, sound=shown.sound, picture=shown.picture)
            if shown.subtitles:
                self.player.set_subtitles([c for c in get_cues(self._study, clip.id) if c.lane == SUBTITLES])
        self._show_lock()

    def _do_without_clip(self) -> None:
        self._clip_failed = True
        self._show_lock()
        self._note("media_failed")

    def _watch(self, start: float, end: float) -> None:
        if self._viewing and not self._viewing.complete and self.player.index:
            self._viewing.add(start, end, self.player.index.duration)
            self._show_lock()
            if self._viewing.complete:
                self._save()

    def _show_lock(self) -> None:
        viewing, index, share = self._viewing, self.player.index, None
        if viewing and not viewing.complete and not self._clip_failed:
            share = viewing.seconds / index.duration if index and index.duration else 0
        self.status.show_played(share)
        (self.desk if self.player is self._task_player else self.question).set_locked(share is not None)

    def _note(self, kind: str, **data: object) -> None:
        if self._recorder:
            self._recorder.note(kind, **data)

    def _pick(self, choice: int) -> None:
        self._note("pick", choice=choice)
        self.question.show_choice(choice)

    def _rate(self, level: int | None) -> None:
        if self._recorder:
            self._recorder.rate(level)
            self._confidence.show_level(level)

    def _ask_to_flag(self) -> None:
        if recorder := self._recorder:

            def store(reason: str | None) -> None:
                recorder.flag(reason)
                self.status.show_flagged(reason is not None)

            FlagDialog(self, recorder.attempt.flag, store).open()

    def _finish(self, outcome: Outcome, choice: int | None = None) -> None:
        if recorder := self._recorder:
            if recorder.seconds_left == 0:
                outcome, choice = "timed_out", None
            recorder.finish(outcome, choice)
            self._stop()
            for box in self.findChildren(QMessageBox):  # what it asks about is over
                if box.isVisible():
                    box.reject()
            self.finished.emit(replace(recorder.attempt, outcome=outcome, choice=choice))
