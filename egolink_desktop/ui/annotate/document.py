"""One annotator's segments on one clip, with undo. Nothing changes here until the study has it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from egolink_desktop.model.segments import CAMERA_WEARER, LabelSet, Segment
from egolink_desktop.study.file import Study
from egolink_desktop.study.segments import Act, change_segments, clip_history, earlier_entries, get_segments


@dataclass
class Labels:
    """Segments by id, and the people who have a lane: a lane outlives its last segment."""

    segments: dict[str, Segment] = field(default_factory=dict)
    people: tuple[str, ...] = (CAMERA_WEARER,)


class _Edit(QUndoCommand):
    """`before` and `after` hold only the segments that the edit touches."""

    def __init__(self, labels: Labels, before: Labels, after: Labels, run: object) -> None:
        super().__init__()
        self.labels, self.before, self.after, self.run = labels, before, after, run

    def _swap(self, old: Labels, new: Labels) -> None:
        for segment_id in old.segments:
            del self.labels.segments[segment_id]
        self.labels.segments.update(new.segments)
        self.labels.people = new.people

    def redo(self) -> None:
        self._swap(self.before, self.after)

    def undo(self) -> None:
        self._swap(self.after, self.before)

    def id(self) -> int:
        return -1 if self.run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.run is not self.run:
            return False
        if other.after.segments.keys() != self.after.segments.keys():
            return False
        self.after = other.after
        return True


class ClipDocument(QObject):
    """A command cannot refuse to be done, so each step is written first and only then given to the stack."""

    changed = Signal(str)  # the id of a segment that was touched and still exists, or ""

    def __init__(self, study: Study, label_set: LabelSet, author: str, clip: str) -> None:
        super().__init__()
        self.clip = clip
        self.emotions = study.settings.emotions
        self._study, self._label_set, self._author = study, label_set, author
        stored = get_segments(study, label_set, clip)
        people = dict.fromkeys([CAMERA_WEARER, *(each.person for each in stored)])
        self._labels = Labels({each.id: each for each in stored}, tuple(people))
        self.stack = QUndoStack(self)

    @property
    def segments(self) -> dict[str, Segment]:
        return self._labels.segments

    @property
    def people(self) -> tuple[str, ...]:
        return self._labels.people

    def history(self) -> list[Act]:
        return clip_history(self._study, self._label_set, self.clip)

    def earlier(self, field: Literal["person", "reason"]) -> list[str]:
        """What to complete from: this clip's entries, then the rest of the same label set's."""
        here = (getattr(each, field) for each in self.segments.values())
        return list(dict.fromkeys([*here, *earlier_entries(self._study, self._label_set, field)]))

    def put(self, segment: Segment, *, run: object = None) -> None:
        """Adds or changes a segment. Changes in a row with the same `run` are undone as one."""
        self._edit([segment], [], [*self.people, segment.person], run)

    def delete(self, segment: Segment) -> None:
        self._edit([], [segment], self.people)

    def replace(self, old: Sequence[Segment], new: Sequence[Segment]) -> None:
        """One act that takes `old` away and puts `new`, which may reuse their ids."""
        self._edit(new, old, [*self.people, *(each.person for each in new)])

    def replace_all(self, segments: Sequence[Segment]) -> None:
        """Makes these the clip's only segments, in one act."""
        had, wanted = set(self.segments.values()), set(segments)
        self.replace(
            [each for each in self.segments.values() if each not in wanted],
            [each for each in segments if each not in had],
        )

    def rename(self, segments: Sequence[Segment], old: str, new: str, *, run: object = None) -> None:
        """Gives segments of `old` to `new`. If they were all that `old` had, the lane goes with them."""
        if old == new:
            return
        people = list(self.people)
        had = sum(each.person == old for each in self.segments.values())
        if had == len(segments) and old != CAMERA_WEARER and old in people:
            at = people.index(old)
            people[at : at + 1] = [] if new in people else [new]
        self._edit([replace(each, person=new) for each in segments], [], [*people, new], run)

    def undo(self) -> None:
        if self.stack.canUndo():
            edit = self._command(self.stack.index() - 1)
            self._store(edit.after, edit.before)
            self.stack.undo()
            self.changed.emit(next(iter(edit.before.segments), ""))

    def redo(self) -> None:
        if self.stack.canRedo():
            edit = self._command(self.stack.index())
            self._store(edit.before, edit.after)
            self.stack.redo()
            self.changed.emit(next(iter(edit.after.segments), ""))

    def _command(self, index: int) -> _Edit:
        command = self.stack.command(index)
        assert isinstance(command, _Edit)
        return command

    def _edit(
        self, put: Sequence[Segment], delete: Sequence[Segment], people: Sequence[str], run: object = None
    ) -> None:
        touched = {each.id: self.segments[each.id] for each in (*put, *delete) if each.id in self.segments}
        before = Labels(touched, self.people)
        after = Labels({each.id: each for each in put}, tuple(dict.fromkeys(people)))
        if before != after:
            self._store(before, after)
            self.stack.push(_Edit(self._labels, before, after, run))
            self.changed.emit(next(iter(after.segments), ""))

    def _store(self, old: Labels, new: Labels) -> None:
        gone = [each for each in old.segments.values() if each.id not in new.segments]
        change_segments(
            self._study, self._label_set, self._author, put=list(new.segments.values()), delete=gone
        )
