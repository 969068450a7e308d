"""Segments, stored as an append-only list of changes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from egolink_desktop.model.segments import LabelSet, Segment
from egolink_desktop.study.file import Study, new_id, now
from egolink_desktop.study.stored import Stored

_SEGMENTS = Stored(Segment, {"id": "segment"})


def _change(labels: LabelSet, segment: Segment, author: str, at: str) -> dict[str, Any]:
    return _SEGMENTS.row(segment) | {
        "origin": labels.origin,
        "owner": labels.name,
        "author": author,
        "at": at,
    }


def get_segments(study: Study, labels: LabelSet, clip: str | None = None) -> list[Segment]:
    where, values = ("", ()) if clip is None else ("and clip = ?", (clip,))
    own = f'origin = ? and owner = ? {where} order by clip, start, "end", person'
    return _SEGMENTS.select(study, "segments", own, labels.origin, labels.name, *values)


def change_segments(
    study: Study,
    labels: LabelSet,
    author: str,
    *,
    put: Sequence[Segment] = (),
    delete: Sequence[Segment] = (),
) -> None:
    """Records one act: segments made or changed, and segments deleted."""
    at = now()
    with study.writing():
        for deleted, segment in [*((True, each) for each in delete), *((False, each) for each in put)]:
            last = study.value(
                "select max(revision) from segment_changes "
                "where (origin, owner, clip, segment) = (?, ?, ?, ?)",
                *(labels.origin, labels.name, segment.clip, segment.id),
            )
            revision = {"id": new_id(), "revision": (last or 0) + 1, "deleted": deleted}
            study.insert("segment_changes", [_change(labels, segment, author, at) | revision])


def import_segments(study: Study, labels: LabelSet, segments: Iterable[Segment]) -> None:
    """Adds segments whose ids come from their content, so that a second import adds nothing."""
    at = now()
    study.insert(
        "segment_changes",
        (
            _change(labels, segment, "", at)
            | {"id": f"{labels.origin}/{labels.name}/{segment.id}", "revision": 1, "deleted": False}
            for segment in segments
        ),
    )


def label_sets(study: Study) -> list[LabelSet]:
    return [
        LabelSet(*found) for found in study.rows("select distinct origin, owner from segments order by 1, 2")
    ]


def segment_counts(study: Study, labels: LabelSet) -> dict[str, int]:
    """How many segments each clip has."""
    sql = "select clip, count(*) from segments where origin = ? and owner = ? group by clip"
    return dict(study.rows(sql, labels.origin, labels.name))


def last_changed_clip(study: Study, labels: LabelSet) -> str | None:
    sql = "select clip from segment_changes where origin = ? and owner = ? order by at desc limit 1"
    clip: str | None = study.value(sql, labels.origin, labels.name)
    return clip


def earlier_entries(study: Study, labels: LabelSet, field: Literal["person", "reason"]) -> list[str]:
    """What this label set's present segments say in a field, the latest first."""
    sql = f"""
        select {field} from segments where origin = ? and owner = ? and {field} != ''
        group by 1 order by max(at) desc"""
    return [text for (text,) in study.rows(sql, labels.origin, labels.name)]


@dataclass(frozen=True)
class Act:
    author: str
    at: str
    changes: list[tuple[Segment | None, Segment | None]]  # before and after; None where there was none


def clip_history(study: Study, labels: LabelSet, clip: str) -> list[Act]:
    """Oldest first, in the order of storing, which a clock that was set back cannot disturb."""
    sql = f"""
        select author, at, revision, id, deleted, {_SEGMENTS.columns("segment_changes")} from segment_changes
        where origin = ? and owner = ? and clip = ? order by rowid"""
    acts: list[Act] = []
    present: dict[str, Segment | None] = {}
    ranks: dict[str, tuple[int, str, str]] = {}
    for author, at, revision, change, deleted, *fields in study.rows(sql, labels.origin, labels.name, clip):
        segment, rank = _SEGMENTS.read(fields), (revision, at, change)
        if rank < ranks.get(segment.id, rank):  # already overruled, as in the `segments` view
            continue
        before, after = present.get(segment.id), None if deleted else segment
        present[segment.id], ranks[segment.id] = after, rank
        if before != after:
            if not acts or (acts[-1].author, acts[-1].at) != (author, at):
                acts.append(Act(author, at, []))
            acts[-1].changes.append((before, after))
    return acts


def segments_after(acts: Iterable[Act]) -> list[Segment]:
    state: dict[str, Segment] = {}
    for act in acts:
        for before, after in act.changes:
            if before:
                del state[before.id]
            if after:
                state[after.id] = after
    return sorted(state.values(), key=lambda each: (each.start, each.end, each.person))
