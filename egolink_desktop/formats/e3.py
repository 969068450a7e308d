"""E3's emotion labels."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from egolink_desktop.formats import cells
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.formats.videos import relative_path
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.segments import CAMERA_WEARER, LabelSet, Segment

SEGMENT_COLUMNS = ("Vid", "sub_id", "person", "emotion", "degree", "start_time", "end_time", "reason", "set")


def _clip(row: Row) -> Clip:
    video = cells.identifier(row, "vid")
    clip_id = relative_path(f"{video}/{cells.identifier(row, 'sub_id')}")
    return Clip(clip_id, video, f"E3/{clip_id}.mp4")


def _segment(row: Row, clip: Clip, emotions: Collection[str], decimal_commas: bool) -> Segment:
    emotion = cells.keyword(row, "emotion", required=True)
    if emotion not in emotions:
        raise UserError(
            "“{emotion}” is not one of the emotions: {known}", emotion=emotion, known=", ".join(emotions)
        )
    start = cells.seconds(row, "start_time", decimal_commas=decimal_commas)
    end = cells.seconds(row, "end_time", decimal_commas=decimal_commas)
    if end < start:
        raise UserError("the segment ends at {end:g}, before its start at {start:g}", start=start, end=end)
    person = cells.text(row, "person")
    person = CAMERA_WEARER if person.upper() == CAMERA_WEARER else person
    degree = cells.whole_number(row, "degree", 1, 3)
    return Segment("", clip.id, person, emotion, start, end, degree, cells.text(row, "reason"))


def with_content_ids(segments: Sequence[Segment]) -> list[Segment]:
    """Ids that are the same at each reading of a file. Identical rows are told apart by their count."""
    seen: Counter[object] = Counter()
    named = []
    for segment in segments:
        seen[segment.content] += 1
        named.append(replace(segment, id=content_id(segment.content, seen[segment.content])))
    return named


def read_segments(table: Table, labels: LabelSet, emotions: Collection[str]) -> Bundle:
    table.require("vid", "sub_id", "person", "emotion", "start_time", "end_time")
    decimal_commas = cells.uses_decimal_commas(table, "start_time", "end_time")
    bundle = Bundle()
    for row in table.rows:
        try:
            clip = _clip(row)
            segment = _segment(row, clip, emotions, decimal_commas)
            owner = labels
            if labels.origin == "imported" and (annotator := cells.text(row, "annotator")):
                owner = LabelSet("annotator", annotator)
            if split := cells.keyword(row, "set"):
                bundle.splits[clip.id] = split
        except UserError as error:
            raise error.at(table.path, row.place) from error
        bundle.clips.append(clip)
        bundle.segments.setdefault(owner, []).append(segment)
    bundle.segments = {owner: with_content_ids(segments) for owner, segments in bundle.segments.items()}
    return bundle


def _as_e3_number(value: str | float) -> str | float:
    if isinstance(value, str):
        return int(value) if value.isascii() and value.isdigit() and value == str(int(value)) else value
    return int(value) if value == int(value) else round(value, 6)


def segment_rows(segments: Sequence[Segment], splits: Mapping[str, str]) -> Iterator[list[object]]:
    """Rows under `SEGMENT_COLUMNS`."""
    for segment in segments:
        video, _, part = segment.clip.rpartition("/")
        ids = map(_as_e3_number, (video, part))
        times = map(_as_e3_number, (segment.start, segment.end))
        split = splits.get(segment.clip, "")
        yield [*ids, segment.person, segment.emotion, segment.degree, *times, segment.reason, split]
