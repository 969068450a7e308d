"""This module marks an export of labels with the state that it was made from, so that its edits can be found."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.model.ids import content_id
from egolink_desktop.model.items import LETTERS
from egolink_desktop.model.segments import ClipNotes, LabelSet, Segment
from egolink_desktop.study import notes, segments
from egolink_desktop.study.file import Study


@dataclass(frozen=True)
class Exported:
    """This is a label set as it was when it was exported."""

    segments: list[Segment]
    notes: dict[str, ClipNotes]


def _mark(study: Study, change: str) -> str:
    """Return the mark of a change. It differs in a pack, which has only a part of the changes before it."""
    return content_id(study.settings.study_id, study.settings.pack_id, change)[:4] + change[-12:]


def stamp_of(study: Study, labels: LabelSet) -> str:
    """Return a label set's stamp. It begins with a letter, or a spreadsheet might take it for a number."""
    marked, noted = segments.versions(study, labels), notes.note_versions(study, labels)
    return f"x{_mark(study, marked[-1].id if marked else '')}-{_mark(study, noted[-1][0] if noted else '')}"


def _count_up_to(study: Study, changes: Sequence[str], mark: str) -> int | None:
    numbered = enumerate(("", *changes))
    return next((n for n, each in numbered if each[-12:] == mark[4:] and _mark(study, each) == mark), None)


def exported_as(study: Study, labels: LabelSet, stamp: str) -> Exported | None:
    """Return the label set as it was at a stamp, or None if the stamp is another study's."""
    marked, noted = segments.versions(study, labels), notes.note_versions(study, labels)
    first, _, second = stamp[1:].partition("-")
    changes = _count_up_to(study, [each.id for each in marked], first)
    note_changes = _count_up_to(study, [change for change, _, _ in noted], second)
    if changes is None or note_changes is None:
        return None
    last = {(each.segment.clip, each.segment.id): each for each in marked[:changes]}
    kept = [each.segment for each in last.values() if not each.deleted]
    return Exported(kept, {clip: own for _, clip, own in noted[:note_changes]})


def response_stamp(study: Study, letter: str | None) -> str:
    """Return the mark of an exported response. It says what the row held, so that an edit to it can be told."""
    return f"x{_mark(study, '')}@/{LETTERS.index(letter) if letter else ''}"


def is_unedited(study: Study, stamp: str, letter: str | None) -> bool:
    """Return whether a row is as this study exported it."""
    return re.sub("@.*/", "@/", stamp) == response_stamp(study, letter)
