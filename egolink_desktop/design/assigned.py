"""This module says what has been assigned so far, and what is left to assign."""

from dataclasses import dataclass

from egolink_desktop.study.annotation import assigned_clips, clips_to_annotate
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import people
from egolink_desktop.study.wave_progress import subjects_of
from egolink_desktop.study.waves import all_waves


@dataclass(frozen=True)
class AssignedWave:
    name: str
    is_pilot: bool
    items: int
    subjects: int


def assigned_waves(study: Study) -> list[AssignedWave]:
    return [
        AssignedWave(wave.name, wave.is_pilot, len(wave.sample.items), len(subjects_of(study, wave)))
        for wave in all_waves(study)
    ]


def were_items_assigned(study: Study) -> bool:
    """Return whether items were ever assigned, even if everyone who had them has withdrawn."""
    return study.settings.assigned


def unassigned_clips(study: Study) -> list[str]:
    assigned = {clip for queue in assigned_clips(study).values() for clip in queue}
    return [clip for clip in clips_to_annotate(study) if clip not in assigned]


def real_annotators(study: Study) -> list[str]:
    """Return the annotators who can be given clips, which the demo's simulated ones cannot."""
    simulated = study.settings.simulated_people
    return [code for code in people(study, "annotator") if code not in simulated]
