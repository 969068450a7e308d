"""This module measures how quickly an annotator works, and how long the rest of their queue will take."""

from egolink_desktop.model.errors import Message
from egolink_desktop.study.authorship import clips_finished_here, seconds_annotating
from egolink_desktop.study.file import Study

_FEWEST_CLIPS = 3


def seconds_a_clip(study: Study, annotator: str) -> float | None:
    finished = clips_finished_here(study, annotator)
    return seconds_annotating(study, annotator) / finished if finished >= _FEWEST_CLIPS else None


def _duration(seconds: float) -> Message:
    if seconds < 90:
        return Message("{count:.0f} s", count=seconds)
    if seconds < 90 * 60:
        return Message("{count:.0f} min", count=seconds / 60)
    return Message("{count:,.1f} h", count=seconds / 3600)


def pace_text(seconds: float, clips_left: int) -> Message:
    pace = _duration(seconds)
    if not clips_left:
        return Message("{pace} a clip", pace=pace)
    return Message("{pace} a clip · about {rest} left", pace=pace, rest=_duration(seconds * clips_left))
