"""Working through the queue: a clip's notes, its status, and starting from imported labels."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from egolink_desktop.model.segments import IMPORTED, ClipNotes, LabelSet, Segment, Status
from egolink_desktop.study.annotation import OFFER_IMPORTED
from egolink_desktop.study.file import Study, new_id
from egolink_desktop.study.notes import change_notes, get_notes
from egolink_desktop.study.segments import get_segments
from egolink_desktop.ui.annotate.clip_list import ClipList
from egolink_desktop.ui.annotate.clip_notes import (
    FIRST_PERSON_KEY,
    LOWER_KEY,
    RAISE_KEY,
    NotesCard,
    RemarkDialog,
    incomplete,
    lacks,
    unanswered,
)
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, frame, label, row


class QueueWork(QWidget):
    """The controls under the queue. The page places `banner`, which says what needs attention."""

    clip_wanted = Signal(str)

    def __init__(self, study: Study, labels: LabelSet, clips: ClipList, editor: Editor) -> None:
        super().__init__()
        self._study, self._labels, self._clips, self._editor = study, labels, clips, editor
        self._imported: list[Segment] = []
        self._pointed_out: object = None  # what was lacking at the last attempt to finish
        self._queue_ended = False
        self.card = NotesCard()
        self.card.first_person_chosen.connect(lambda own: self._note(first_person=own))
        self.card.sentiment_chosen.connect(lambda level: self._note(sentiment=level))
        keys = Keymap(self, tr("This clip"), self._actions())
        self.finish_button = keys.text_button("finish", "primary")
        self.offer = keys.text_button("imported")
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.banner = frame(row((self.message, 1), self.offer, margin=8), "card")
        others = map(keys.button, ("skip", "flag", "reopen"))
        self.setLayout(column(self.card, row((self.finish_button, 1), *others, spacing=2), spacing=6))
        editor.shown.connect(self._show)

    def _actions(self) -> list[Action]:
        finish_keys = ("Ctrl+Return", "Ctrl+Enter")
        return [
            Action("view", tr("First-person or not"), (FIRST_PERSON_KEY,), self._switch_view),
            Action("higher", tr("Raise the sentiment"), (RAISE_KEY,), lambda: self._shift_sentiment(1)),
            Action("lower", tr("Lower the sentiment"), (LOWER_KEY,), lambda: self._shift_sentiment(-1)),
            Action("neutral", tr("Neutral sentiment"), ("Alt+0",), lambda: self._note(sentiment=0)),
            Action("finish", tr("Finish clip"), finish_keys, self.finish, "check", while_typing=True),
            Action("skip", tr("Skip the clip"), ("Ctrl+K",), self._skip, "debug-step-over"),
            Action("flag", tr("Flag the clip"), ("Alt+F",), self._flag, "flag-outline"),
            Action("reopen", tr("Put the clip back to do"), ("Alt+T",), self._reopen, "restore"),
            Action("imported", tr("Start from the imported labels"), ("Alt+I",), self._seed, "import"),
        ]

    @property
    def _clip(self) -> str:
        return self._editor.document.clip

    @property
    def notes(self) -> ClipNotes:
        return self._clips.model.notes[self._clip]

    def begin_clip(self) -> None:
        offered = self._study.setting(OFFER_IMPORTED, False)
        self._imported = get_segments(self._study, IMPORTED, self._clip) if offered else []
        self._pointed_out, self._queue_ended = None, False
        self._show()

    def learn_length(self) -> None:
        """For a clip that was finished before the player had read it."""
        if self.notes.status == "done" and self.notes.length is None:
            self._note(length=self._length())

    def _length(self) -> float | None:
        edges = self._editor.timeline.edges
        return edges.duration if edges else self.notes.length

    def _note(self, **changes: Any) -> None:
        # Read afresh, so that this window cannot undo what another has stored, above all `seeded`.
        notes = replace(get_notes(self._study, self._labels, self._clip), **changes)
        change_notes(self._study, self._labels, self._labels.name, {self._clip: notes})
        self._clips.set_notes(self._clip, notes)
        self._show()

    def _switch_view(self) -> None:
        self._note(first_person=not self.notes.first_person)

    def _shift_sentiment(self, by: int) -> None:
        self._note(sentiment=min(max((self.notes.sentiment or 0) + by, -3), 3))

    def _lacking(self) -> list[str]:
        lacking = unanswered(self.notes)
        if self._editor.timeline.mark is not None:
            lacking.append(tr("A marked start has no end."))
        if segments := incomplete(self._editor.document.segments.values()):
            lacking.append(
                tr(
                    "Incomplete segments: {count}. The first needs {what}.",
                    count=len(segments),
                    what=", ".join(lacks(segments[0])),
                )
            )
        return lacking

    def finish(self) -> None:
        """Points out what is lacking; asked again with the same things lacking, it finishes anyway."""
        self._editor.finish_typing()
        lacking = self._lacking()
        if not lacking or lacking == self._pointed_out:
            self._leave("done", "")
            return
        self._pointed_out = lacking
        for segment in incomplete(self._editor.document.segments.values())[:1]:
            self._editor.select(segment.id)
            self._editor.timeline.seek_requested.emit(segment.start)
        self._show()

    def _skip(self) -> None:
        self._ask("skipped", tr("Why do you skip this clip?"), tr("Skip"))

    def _flag(self) -> None:
        self._ask("flagged", tr("What should be looked at? (optional)"), tr("Flag"))

    def _ask(self, status: Status, question: str, verb: str) -> None:
        self._editor.finish_typing()
        dialog = RemarkDialog(
            self, question, verb, lambda remark: self._leave(status, remark), needed=status == "skipped"
        )
        dialog.remark.setText(self.notes.remark)
        dialog.remark.selectAll()
        dialog.open()

    def _reopen(self) -> None:
        self._queue_ended = False
        self._note(status="todo", remark="")

    def _leave(self, status: Status, remark: str) -> None:
        self._note(status=status, remark=remark, length=self._length())
        following = self._clips.next_to_do()
        self._pointed_out, self._queue_ended = None, following is None
        self._show()
        if following is not None:
            self.clip_wanted.emit(following)

    @property
    def _offering(self) -> bool:
        return bool(self._imported) and not (self.notes.seeded and self._editor.document.segments)

    def _seed(self) -> None:
        if not self._offering:
            return
        self._editor.finish_typing()
        # Stored before the labels are seen, and never taken back: undo cannot make them unseen.
        self._note(seeded=True)
        document = self._editor.document
        copies = [replace(each, id=new_id()) for each in self._imported]
        document.replace_all([*document.segments.values(), *copies])

    def _show(self) -> None:
        self.card.show_notes(self.notes)
        lacking, text = self._lacking() if self._pointed_out else [], ""
        if lacking:
            again = [tr("Finish again to leave it so.")] if lacking == self._pointed_out else []
            text = " ".join([*lacking, *again])
        elif self._queue_ended:
            text = tr("No clip in your queue is left to do.")
        elif self._offering:
            text = tr("This clip has imported labels (Alt+I). If you use them, that is recorded.")
        self.message.setText(text)
        self.message.setProperty("role", "warning" if lacking else "")
        self.message.style().polish(self.message)
        self.offer.setVisible(self._offering)
        self.banner.setVisible(bool(text))
