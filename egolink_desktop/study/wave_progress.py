"""This module tells whether people have begun on a wave, and whether the protocol has changed under it."""

from egolink_desktop.model.errors import Message
from egolink_desktop.model.protocol import changed_design
from egolink_desktop.study import assignments
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.waves import Wave, all_waves, wave_ids


def subjects_of(study: Study, wave: Wave) -> set[str]:
    return {code for code, own in wave_ids(study).items() if own == wave.id}


def is_under_way(study: Study, wave: Wave) -> bool:
    """Return whether anyone has begun on it, or may have in a pack. Until then it can be assigned afresh."""
    return wave.is_packed or not subjects_of(study, wave).isdisjoint(assignments.have_begun(study))


def staleness(study: Study) -> list[Message]:
    """Return a warning if the protocol has changed who gets what since a wave was assigned that nobody has begun."""
    return [
        Message(
            "The assignment is stale: {fields} changed after the wave “{name}” was assigned. Assign again.",
            fields=", ".join(changed),
            name=wave.name,
        )
        for wave in all_waves(study)[-1:]
        if wave.protocol
        and not wave.is_pilot
        and (changed := changed_design(wave.protocol, get_protocol(study)))
        and not is_under_way(study, wave)
    ]
