"""This module lists the clips and segments from which the organizer chooses training and examples."""

from collections.abc import Mapping
from dataclasses import dataclass

from egolink_desktop.model.ordering import natural
from egolink_desktop.model.segments import GOLD, Reservation, Segment
from egolink_desktop.study.annotation import clips_to_annotate
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import all_notes, get_notes
from egolink_desktop.study.segments import get_segments, segment_counts


@dataclass(frozen=True)
class GoldClips:
    finished: Mapping[str, int]  # how many segments each clip with finished gold labels has
    reserved: Mapping[str, Reservation]

    def trains(self, clip: str) -> bool:
        return clip in self.reserved and self.reserved[clip].trains


def clips_for_gold(study: Study) -> list[str]:
    """Return every clip that can have gold labels, in order of name."""
    return sorted({*clips_to_annotate(study), *study.settings.reserved}, key=natural)


def gold_clips(study: Study) -> GoldClips:
    counts = segment_counts(study, GOLD)
    finished = (clip for clip, notes in all_notes(study, GOLD).items() if notes.status == "done")
    return GoldClips({clip: counts.get(clip, 0) for clip in finished}, study.settings.reserved)


def possible_examples(study: Study, clip: str) -> dict[Segment, bool]:
    """Return the clip's segments that can be examples, each with whether it is one."""
    gold = get_segments(study, GOLD, clip) if get_notes(study, GOLD, clip).status == "done" else []
    # An example outlasts its gold segment, and must stay within reach.
    examples = {each.content: each for each in study.settings.examples if each.clip == clip}
    segments = {each.content: each for each in gold} | examples
    return {segment: content in examples for content, segment in segments.items()}
