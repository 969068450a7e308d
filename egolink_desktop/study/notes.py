"""This module stores what is said of whole clips, as a list of changes that is only added to."""

from collections.abc import Mapping

from egolink_desktop.model.segments import ClipNotes, LabelSet
from egolink_desktop.study.file import Study, new_ids
from egolink_desktop.study.people import refuse_withdrawn
from egolink_desktop.study.stored import FLAG, Stored

NOTES = Stored(ClipNotes, first_person=FLAG, seeded=FLAG)


def _latest(study: Study, labels: LabelSet, clip: str | None) -> dict[str, tuple[int, ClipNotes]]:
    where, values = ("", ()) if clip is None else ("and clip = ?", (clip,))
    sql = f"""
        select clip, revision, {NOTES.columns("note_changes")} from note_changes
        where origin = ? and owner = ? {where} order by clip, revision, at, id"""
    last = {clip: rest for clip, *rest in study.rows(sql, labels.origin, labels.name, *values)}
    return {clip: (revision, NOTES.read(notes)) for clip, (revision, *notes) in last.items()}


def all_notes(study: Study, labels: LabelSet) -> dict[str, ClipNotes]:
    return {clip: notes for clip, (_, notes) in _latest(study, labels, None).items()}


def get_notes(study: Study, labels: LabelSet, clip: str) -> ClipNotes:
    return _latest(study, labels, clip).get(clip, (0, ClipNotes()))[1]


def change_notes(study: Study, labels: LabelSet, author: str, by_clip: Mapping[str, ClipNotes]) -> None:
    """Store the notes that differ from what the study has."""
    whose = {"origin": labels.origin, "owner": labels.name, "author": author, "at": study.now()}
    ids = new_ids()
    with study.writing():
        if labels.origin == "annotator":
            refuse_withdrawn(study, labels.name)
        before = _latest(study, labels, next(iter(by_clip)) if len(by_clip) == 1 else None)
        study.insert(
            "note_changes",
            (
                NOTES.row(notes) | whose | {"id": next(ids), "clip": clip, "revision": revision + 1}
                for clip, notes in by_clip.items()
                for revision, old in [before.get(clip, (0, None))]
                if notes != old
            ),
        )


def note_versions(study: Study, labels: LabelSet) -> list[tuple[str, str, ClipNotes]]:
    """Return every change with its id and clip, in the order of storing."""
    sql = (
        f"select id, clip, {NOTES.columns('note_changes')} from note_changes where origin = ? and owner "
        f"= ? order by rowid"
    )
    return [
        (change, clip, NOTES.read(notes))
        for change, clip, *notes in study.rows(sql, labels.origin, labels.name)
    ]


def first_finished(study: Study, labels: LabelSet, clip: str) -> str | None:
    sql = "select min(at) from note_changes where (origin, owner, clip) = (?, ?, ?) and status = 'done'"
    at: str | None = study.value(sql, labels.origin, labels.name, clip)
    return at


def noted_lengths(study: Study) -> dict[str, float]:
    return dict(study.rows("select clip, min(length) from note_changes where length > 0 group by clip"))
