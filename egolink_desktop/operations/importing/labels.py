"""Storing the segments, clip notes and text lanes of an import."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from egolink_desktop.formats.e3 import unstated_status
from egolink_desktop.formats.owners import owner_named
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.errors import Message
from egolink_desktop.model.segments import GOLD, IMPORTED, ClipNotes, Cue, LabelSet, Segment
from egolink_desktop.study import cues, notes, people, segments
from egolink_desktop.study.authorship import clips_worked_on
from egolink_desktop.study.file import Study


def set_called(study: Study, name: str) -> LabelSet:
    """What `--annotator` means. "gold" and "imported" need their brackets only if somebody has that code."""
    name = name.strip()
    if name.lower() in (GOLD.origin, IMPORTED.origin) and not people.known_code(study, name):
        name = f"({name})"
    return owner_named(name)


def _enrolled(study: Study, labels: LabelSet) -> LabelSet:
    if labels.origin != "annotator":
        return labels
    return replace(labels, name=people.add_person(study, labels.name, "annotator"))


def add_segments(study: Study, labels: LabelSet, found: Sequence[Segment]) -> None:
    labels = _enrolled(study, labels)
    # Segments made in the window have ids of their own, so their export is recognised by its content.
    there = Counter(segment.content for segment in segments.get_segments(study, labels))
    fresh = []
    for segment in found:
        there[segment.content] -= 1
        if there[segment.content] < 0:
            fresh.append(segment)
    segments.import_segments(study, labels, fresh)


def _merged(old: ClipNotes, new: ClipNotes) -> ClipNotes:
    """What a file leaves blank stays as it was."""
    said = {name: value for name, value in vars(new).items() if value not in (None, "")}
    return replace(replace(old, **said), seeded=old.seeded or new.seeded)


def _add_notes(
    study: Study,
    labels: LabelSet,
    stated: Mapping[str, ClipNotes],
    marked: Collection[str],
    warnings: list[Message],
) -> int:
    stored, worked_on = notes.all_notes(study, labels), clips_worked_on(study, labels)
    wanted = dict(stated)
    if unstated_status(labels) == "done":
        for clip in marked:
            only_opened = clip in stored and stored[clip].length is not None and stored[clip].status == "todo"
            if clip not in stated and (clip not in stored or only_opened):
                wanted[clip] = ClipNotes(status="done")
    merged = {clip: _merged(stored[clip], new) if clip in stored else new for clip, new in wanted.items()}
    if kept := sum(merged[clip] != stored.get(clip, ClipNotes()) for clip in worked_on & stated.keys()):
        warnings.append(
            Message(
                "Clips on which {owner} keeps the notes made in the window, not the file’s: {count}",
                owner=labels.name or labels.origin,
                count=kept,
            )
        )
    changed = {clip: new for clip, new in merged.items() if clip not in worked_on and new != stored.get(clip)}
    notes.change_notes(study, labels, "", changed)
    return len(changed)


def add_notes(study: Study, bundles: Sequence[Bundle], warnings: list[Message]) -> int:
    """Takes all of an import's files at once, since one may hold the segments and another their status."""
    stated: dict[LabelSet, dict[str, ClipNotes]] = defaultdict(dict)
    marked: dict[LabelSet, set[str]] = defaultdict(set)
    for bundle in bundles:
        for labels, found in bundle.segments.items():
            marked[_enrolled(study, labels)].update(segment.clip for segment in found)
        for labels, by_clip in bundle.notes.items():
            so_far = stated[_enrolled(study, labels)]
            so_far |= {
                clip: _merged(so_far[clip], new) if clip in so_far else new for clip, new in by_clip.items()
            }
    return sum(
        _add_notes(study, labels, stated[labels], marked[labels], warnings)
        for labels in sorted({*stated, *marked})
    )


def add_cues(study: Study, by_clip: Mapping[str, Sequence[Cue]]) -> int:
    """Returns how many are new."""
    fresh = sum(
        (Counter(found) - Counter(cues.get_cues(study, clip))).total() for clip, found in by_clip.items()
    )
    cues.put_cues(study, by_clip)
    return fresh
