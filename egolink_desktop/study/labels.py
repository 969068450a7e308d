"""This module reads everyone's labels together, as they are now or as they were at some time."""

from collections import defaultdict
from collections.abc import Collection
from operator import attrgetter
from typing import NamedTuple

from egolink_desktop.model.segments import ClipNotes, LabelSet, Segment
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.notes import NOTES
from egolink_desktop.study.segments import SEGMENTS

NOW = "~"  # sorts after every time


class Labels(NamedTuple):
    """This is one label set's segments and notes, by clip."""

    segments: dict[str, list[Segment]]
    notes: dict[str, ClipNotes]


def labels_before(
    study: Study, origins: Collection[str], before: str = NOW, clips: Collection[str] | None = None
) -> dict[LabelSet, Labels]:
    """Return the label sets of these origins as the changes that arrived before a time left them."""
    where = """origin in (select value from json_each(?1)) and coalesce(arrived, at) < ?2
        and (?3 is null or clip in (select value from json_each(?3))) order by revision, at, id"""
    values = (to_json(list(origins)), before, None if clips is None else to_json(list(clips)))
    found: dict[LabelSet, Labels] = defaultdict(lambda: Labels({}, {}))
    sql = f"select origin, owner, clip, segment, deleted, {SEGMENTS.columns('segment_changes')} from segment_changes"
    last = {row[:4]: row for row in study.rows(f"{sql} where {where}", *values)}
    marked = [(LabelSet(*row[:2]), SEGMENTS.read(row[5:])) for row in last.values() if not row[4]]
    in_order = attrgetter("clip", "start", "end", "person")
    for labels, each in sorted(marked, key=lambda pair: in_order(pair[1])):
        found[labels].segments.setdefault(each.clip, []).append(each)
    sql = f"select origin, owner, clip, {NOTES.columns('note_changes')} from note_changes"
    last = {row[:3]: row for row in study.rows(f"{sql} where {where}", *values)}
    for (origin, owner, clip), row in sorted(last.items()):
        found[LabelSet(origin, owner)].notes[clip] = NOTES.read(row[3:])
    return dict(sorted(found.items()))


def has_labels_to_score(study: Study) -> bool:
    is_finished = study.has("note_changes where origin = 'annotator' and status = 'done'")
    return is_finished or study.has("segment_changes where origin = 'model'")


def label_arrivals(study: Study, since: str) -> list[tuple[str, str]]:
    """Return when labels have arrived since a time, and on which clip."""
    each = "select coalesce(arrived, at) as time, clip from {} where time >= ?1"
    return list(study.rows(f"{each.format('segment_changes')} union {each.format('note_changes')}", since))
