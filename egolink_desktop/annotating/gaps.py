"""What a clip's labels still lack."""

from collections.abc import Iterable

from egolink_desktop.model.errors import Message, joined
from egolink_desktop.model.segments import ClipNotes, Segment, is_undescribed


def incomplete(segments: Iterable[Segment]) -> list[Segment]:
    """In order of time."""
    return sorted(filter(lacks, segments), key=lambda each: (each.start, each.end, each.id))


def lacks(segment: Segment) -> list[Message]:
    missing = {
        Message("a description of the person"): is_undescribed(segment.person),
        Message("a degree"): segment.degree is None,
        Message("a reason"): not segment.reason.strip(),
    }
    return [what for what, absent in missing.items() if absent]


def unanswered(notes: ClipNotes) -> list[Message]:
    """A clip that is not first-person needs no rating."""
    missing = {
        Message("Say whether the clip is first-person (F)."): notes.first_person is None,
        Message("Rate its sentiment (G, V)."): notes.sentiment is None and notes.first_person is not False,
    }
    return [what for what, absent in missing.items() if absent]


def has_gaps(notes: ClipNotes, segments: Iterable[Segment]) -> bool:
    """As `gaps`, but quick enough to ask of every clip."""
    return (
        notes.first_person is None
        or (notes.sentiment is None and notes.first_person)
        or any(
            each.degree is None or not each.reason.strip() or is_undescribed(each.person) for each in segments
        )
    )


def gaps(notes: ClipNotes, segments: Iterable[Segment]) -> list[Message]:
    found = unanswered(notes)
    if unfinished := incomplete(segments):
        what = joined(lacks(unfinished[0]))
        found.append(
            Message("Incomplete segments: {count}. The first needs {what}.", count=len(unfinished), what=what)
        )
    return found
