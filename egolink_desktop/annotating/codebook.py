"""The codebook and training: what each emotion and degree means, and the gold that annotators are shown."""

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.segments import GOLD, Aside, LabelSet, Segment
from egolink_desktop.operations.history import Record, recorded
from egolink_desktop.study.annotation import training_clips
from egolink_desktop.study.authorship import has_annotated_since
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.items import drafted_on
from egolink_desktop.study.keys import drop_item, dropped_items, restore_item
from egolink_desktop.study.notes import first_finished, get_notes
from egolink_desktop.study.segments import get_segments

_SHOWN = "its clip is set aside for the codebook or training"


def degree_entry(degree: int) -> str:
    return f"degree {degree}"


def define(study: Study, entry: str, text: str) -> None:
    """`entry` is an emotion's name, or a `degree_entry`."""
    defined = {**study.settings.definitions, entry: text.strip()}
    study.settings.definitions = {name: meaning for name, meaning in defined.items() if meaning}


def _use(study: Study, clip: str, trains: bool, examples: tuple[Segment, ...]) -> Record:
    """A clip counts again only if nobody can have seen its gold."""
    aside, dropped = dict(study.settings.aside), dropped_items(study)
    before, is_shown = aside.pop(clip, None), trains or any(each.clip == clip for each in examples)
    if is_shown and not before and get_notes(study, GOLD, clip).status != "done":
        raise UserError("Finish this clip’s gold labels first.")
    if is_shown or (before and has_annotated_since(study, before.at)):
        aside[clip] = Aside(before.at if before else now(), trains)
    with recorded(study, "setting") as record:
        study.settings.aside, study.settings.examples = aside, examples
        for item in drafted_on(study, [clip]):  # annotators are shown their keys
            if clip in aside and item not in dropped:
                drop_item(study, item, _SHOWN)
            elif clip not in aside and dropped.get(item) == _SHOWN:
                restore_item(study, item)
        if bool(before) != (clip in aside):
            record.summary = (
                Message("Clip {clip} counts again.", clip=clip)
                if before
                else Message("Set clip {clip} aside for the codebook or training.", clip=clip)
            )
    return record


def train_on(study: Study, clip: str, trains: bool) -> Record:
    return _use(study, clip, trains, study.settings.examples)


def show_example(study: Study, segment: Segment, is_shown: bool) -> Record:
    """A copy is kept, so that it outlasts changes to gold."""
    others = tuple(each for each in study.settings.examples if each.content != segment.content)
    return _use(study, segment.clip, segment.clip in training_clips(study), (*others, *[segment] * is_shown))


def training_left(study: Study, labels: LabelSet) -> list[str]:
    return [clip for clip in training_clips(study) if get_notes(study, labels, clip).status == "todo"]


def gold_to_show(study: Study, labels: LabelSet, clip: str) -> list[Segment] | None:
    """None unless it is a training clip that they have finished."""
    is_earned = clip in training_clips(study) and first_finished(study, labels, clip)
    return get_segments(study, GOLD, clip) if is_earned else None
