"""This module counts how far the annotation has got."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from egolink_desktop.model.errors import Message
from egolink_desktop.model.segments import GOLD, LabelSet
from egolink_desktop.study.annotation import assigned_clips, clips_of, clips_to_annotate
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import all_notes
from egolink_desktop.study.people import people


@dataclass(frozen=True)
class AnnotationProgress:
    """This record counts clips. A clip that is assigned to two annotators is due twice."""

    done: int
    due: int
    by_annotator: Mapping[str, tuple[int, int]]  # finished, and in their queue
    shared: int  # finished by several annotators
    adjudicated: int  # of the shared ones


def annotation_progress(study: Study) -> AnnotationProgress:
    """Count the finished clips. Until clips are assigned, each is due once, from anyone."""
    by_annotator, closed, labelled = {}, Counter[str](), Counter[str]()
    for code in people(study, "annotator"):
        queue, notes = clips_of(study, code), all_notes(study, LabelSet("annotator", code))
        own = [clip for clip in queue if clip in notes and notes[clip].status != "todo"]
        by_annotator[code] = len(own), len(queue)
        closed.update(own)
        labelled.update(clip for clip in own if notes[clip].status == "done")
    if study.settings.clips_assigned:
        done, due = closed.total(), sum(size for _, size in by_annotator.values())
    else:
        done, due = len(closed), len(clips_to_annotate(study))
    shared = {clip for clip, count in labelled.items() if count > 1}
    gold = {clip for clip, notes in all_notes(study, GOLD).items() if notes.status == "done"}
    return AnnotationProgress(done, due, by_annotator, len(shared), len(shared & gold))


def queue_summary(study: Study) -> Message:
    """Say how many clips are assigned, and to how many annotators."""
    if not (queues := assigned_clips(study)):
        return Message("No clips have been assigned, so every annotator sees them all.")
    clips = len({clip for queue in queues.values() for clip in queue})
    return Message(
        "Clips assigned: {clips}. Annotators with a queue: {people}.", clips=clips, people=len(queues)
    )
