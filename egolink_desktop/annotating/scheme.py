"""This module stores the emotions that annotators choose from, and whether they may start from imported labels."""

from collections import Counter
from collections.abc import Sequence

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.segments import Emotion
from egolink_desktop.study.file import Study
from egolink_desktop.study.segments import get_segments, label_sets


def set_scheme(study: Study, scheme: Sequence[Emotion], free_keys: Sequence[str]) -> None:
    if not scheme:
        raise UserError("A study needs at least one emotion.")
    for at, emotion in enumerate(scheme):
        if not emotion.name:
            raise UserError("Every emotion needs a name.")
        if emotion.key not in free_keys:
            raise UserError(
                "“{key}” cannot be the key of {name}. The keys that annotating leaves free are {free}.",
                key=emotion.key,
                name=emotion.name,
                free=" ".join(free_keys),
            )
        for other in scheme[:at]:
            if other.name == emotion.name:
                raise UserError("Two emotions are called {name}.", name=emotion.name)
            if other.key == emotion.key:
                raise UserError(
                    "{one} and {other} both have the key {key}.",
                    one=other.name,
                    other=emotion.name,
                    key=emotion.key,
                )
    if gone := {each.name for each in study.settings.emotions} - {each.name for each in scheme}:
        uses = Counter(each.emotion for labels in label_sets(study) for each in get_segments(study, labels))
        if name := min(gone & uses.keys(), default=None):
            raise UserError(
                "The emotion {name} cannot be removed or renamed while segments use it ({count:,}).",
                name=name,
                count=uses[name],
            )
    study.settings.emotions = tuple(scheme)


def offers_imported(study: Study) -> bool:
    """Return whether annotators may start from the imported labels."""
    return study.settings.offer_imported


def offer_imported(study: Study, is_offered: bool) -> None:
    study.settings.offer_imported = is_offered
