"""This module copies what labels' scores rest on into a study to be published, without annotators' words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

from egolink_desktop.model.boxes import boxes_text, read_boxes
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.ids import new_id
from egolink_desktop.study.aliases import person_aliases
from egolink_desktop.study.connection import Row
from egolink_desktop.study.file import Study, listed


def _present_notes(study: Study) -> Iterable[Row]:
    rows = study.table("note_changes", "true order by revision, at, id")
    return {(row["origin"], row["owner"], row["clip"]): row for row in rows}.values()


def copy_labels(study: Study, copy: Study, codes: Mapping[str, str], clips: Mapping[str, str]) -> None:
    """Copy the labels under the annotators' and clips' new ids. Reserved clips never count, and are left out."""

    def by_clip(rows: Iterable[Row]) -> dict[str, list[Row]]:
        return grouped((row for row in rows if row["clip"] not in reserved), lambda row: row["clip"])

    def anew(row: Row, **changes: object) -> Row:
        owner = codes[row["owner"]] if row["origin"] == "annotator" else row["owner"]
        own = (
            "deleted person emotion start end degree"
            if "emotion" in row
            else "first_person sentiment status seeded length"
        )
        whose = {"owner": owner, "clip": clips[row["clip"]], "author": ""}
        return listed(row, f"origin {own}", id=new_id(), revision=1, at="", **whose) | changes

    reserved, matches = study.settings.reserved, grouped(study.settings.person_matches, lambda each: each[0])
    marked = by_clip(
        study.table("segments", 'true order by origin, owner, clip, start, "end", person, segment')
    )
    noted, segments, notes, matched = by_clip(_present_notes(study)), [], [], []
    for clip in marked | noted:
        typed = [row for row in marked.get(clip, ()) if row["origin"] != "imported"]
        boxes = [read_boxes(row["boxes"]) for row in noted.get(clip, ())]
        corrections = [each for each in matches.get(clip, ()) if each[1] in codes]
        names = person_aliases(
            chain((row["person"] for row in typed), *boxes, *(each[2:] for each in corrections))
        )
        # A consensus breaks a tie by the longer reason, so their ranks in length are kept.
        lengths, numbers = sorted({0, *(len(row["reason"]) for row in typed)}), Counter[tuple[str, str]]()
        for row in marked.get(clip, ()):
            numbers[row["origin"], row["owner"]] += 1
            segments.append(anew(row, segment=f"{numbers[row['origin'], row['owner']]:06}", reason=""))
            if row["origin"] != "imported":
                segments[-1] |= {
                    "person": names[row["person"]],
                    "reason": "·" * lengths.index(len(row["reason"])),
                }
        for row, own in zip(noted.get(clip, ()), boxes, strict=True):
            renamed = boxes_text(box._replace(person=names[person]) for person, box in own.items())
            notes.append(anew(row, remark="", boxes=renamed))
        matched += [
            (clips[clip], codes[annotator], names[person], names[name])
            for _, annotator, person, name in corrections
        ]
    for table, rows in (("segment_changes", segments), ("note_changes", notes)):
        copy.insert(table, sorted(rows, key=lambda row: (row["origin"], row["owner"], row["clip"])))
    copy.settings.person_matches = tuple(sorted(matched))
