"""One person's work on one clip as a whole: its notes, its status, and starting from imported labels."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from egolink_desktop.media.locate import file_print
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.segments import IMPORTED, ClipNotes, LabelSet, Segment, Status
from egolink_desktop.study.clips import get_clip
from egolink_desktop.study.file import Study, new_id
from egolink_desktop.study.notes import change_notes, get_notes
from egolink_desktop.study.segments import get_segments
from egolink_desktop.study.terms import use_clip


class ClipWork:
    """Each act reads the notes afresh, so that it cannot undo what another window has stored."""

    def __init__(self, study: Study, labels: LabelSet, author: str, clip: str) -> None:
        self._study, self._labels, self._author, self.clip = study, labels, author, clip
        self.notes = get_notes(study, labels, clip)
        offered = labels.origin == "annotator" and study.settings.offer_imported
        self._imported = get_segments(study, IMPORTED, clip) if offered else []
        self.pointed_out: list[Message] = []  # the gaps at the last attempt to finish

    def note(self, **changes: Any) -> None:
        notes = replace(get_notes(self._study, self._labels, self.clip), **changes)
        with self._study.writing():
            use_clip(self._study, self.clip, file_print(get_clip(self._study, self.clip)))
            change_notes(self._study, self._labels, self._author, {self.clip: notes})
        self.notes = notes

    def switch_view(self) -> None:
        self.note(first_person=not self.notes.first_person)

    def shift_sentiment(self, by: int) -> None:
        self.note(sentiment=min(max((self.notes.sentiment or 0) + by, -3), 3))

    def fill_in(self, proposed: ClipNotes) -> None:
        """Takes a proposal's answers only where there are none."""
        unset = [field for field in ("first_person", "sentiment") if getattr(self.notes, field) is None]
        self.note(**{field: getattr(proposed, field) for field in unset})

    def finish(self, gaps: Sequence[Message], length: float | None) -> bool:
        """Gaps are pointed out first; asked again with the same ones, it finishes anyway."""
        if gaps and gaps != self.pointed_out:
            self.pointed_out = list(gaps)
            return False
        self.set_status("done", "", length)
        return True

    def set_status(self, status: Status, remark: str = "", length: float | None = None) -> None:
        if status == "skipped" and not remark.strip():
            raise UserError("Say why you skip this clip.")
        self.note(status=status, remark=remark, length=length or self.notes.length)
        self.pointed_out = []

    def learn_length(self, length: float | None) -> None:
        """For a clip that was finished before the player had read it."""
        if self.notes.status == "done" and self.notes.length is None:
            self.note(length=length)

    def offers_imported(self, has_segments: bool) -> bool:
        return bool(self._imported) and not (self.notes.seeded and has_segments)

    def take_imported(self) -> list[Segment]:
        """Copies. That they were taken is stored first, and never taken back: undo cannot make them unseen."""
        if self._imported:
            self.note(seeded=True)
        return [replace(each, id=new_id()) for each in self._imported]


def next_in_turn(clips: Sequence[str], current: str, waiting: Container[str]) -> list[str]:
    """Those that wait, from the one after `current`. Clips that were passed over come round at the end."""
    after = clips.index(current) + 1
    return [clip for clip in (*clips[after:], *clips[:after]) if clip in waiting]
