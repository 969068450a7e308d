"""This module finds what a clip's labels still lack."""

from collections.abc import Callable, Iterable, Iterator

from egolink_desktop.model.errors import Message, joined
from egolink_desktop.model.segments import ClipNotes, LabelSet, Segment, is_undescribed
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import all_notes


def incomplete(segments: Iterable[Segment]) -> list[Segment]:
    """Return the segments that lack something, in order of time."""
    lacking = (each for each in segments if any(_lacks(each)))
    return sorted(lacking, key=lambda each: (each.start, each.end, each.id))


def _lacks(segment: Segment) -> Iterator[Message]:
    if is_undescribed(segment.person):
        yield Message("a description of the person")
    if segment.degree is None:
        yield Message("a degree")
    if not segment.reason.strip():
        yield Message("a reason")


def gaps(notes: ClipNotes, segments: Iterable[Segment]) -> list[Message]:
    found = []
    if notes.first_person is None:
        found.append(Message("Say whether the clip is first-person (F)."))
    if notes.sentiment is None and notes.first_person is not False:  # other clips need no rating
        found.append(Message("Rate its sentiment (G, V)."))
    if unfinished := incomplete(segments):
        what = joined(list(_lacks(unfinished[0])))
        found.append(
            Message("Incomplete segments: {count}. The first needs {what}.", count=len(unfinished), what=what)
        )
    return found


def finished_with_gaps(
    study: Study, labels: LabelSet, segments_on: Callable[[str], Iterable[Segment]]
) -> set[str]:
    """Return the clips that were finished although their labels lack something."""
    finished = {clip: notes for clip, notes in all_notes(study, labels).items() if notes.status == "done"}
    return {clip for clip, notes in finished.items() if gaps(notes, segments_on(clip))}
