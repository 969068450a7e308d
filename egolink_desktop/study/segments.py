"""Segments, stored as an append-only list of changes."""

from collections.abc import Iterable, Sequence
from typing import Any

from egolink_desktop.model.segments import LabelSet, Segment
from egolink_desktop.study.file import Study, new_id, now

_FIELDS = 'segment, clip, person, emotion, start, "end", degree, reason'


def _change(labels: LabelSet, segment: Segment, author: str, at: str) -> dict[str, Any]:
    fields = dict(vars(segment))
    fields["segment"] = fields.pop("id")
    return fields | {"origin": labels.origin, "owner": labels.name, "author": author, "at": at}


def get_segments(study: Study, labels: LabelSet, clip: str | None = None) -> list[Segment]:
    where, values = ("", ()) if clip is None else ("and clip = ?", (clip,))
    found = study.rows(
        f"select {_FIELDS} from segments where origin = ? and owner = ? {where} "
        'order by clip, start, "end", person',
        labels.origin,
        labels.name,
        *values,
    )
    return [Segment(*fields) for fields in found]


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
