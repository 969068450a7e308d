"""This module compares an annotator's training clips with gold."""

from dataclasses import dataclass

from egolink_desktop.metrics.segments import HEADLINE_IOU, Matching
from egolink_desktop.model.segments import GOLD, LabelSet
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import first_finished
from egolink_desktop.study.segments import clip_history, get_segments, segments_after


@dataclass(frozen=True)
class Training:
    clips: int = 0
    matched: int = 0
    given: int = 0
    gold: int = 0

    @property
    def f1(self) -> float | None:
        """This is F1 as in the scores. Marking nothing where gold has nothing is right."""
        total = self.given + self.gold
        return None if not self.clips else 2 * self.matched / total if total else 1.0


def training_of(study: Study, annotator: str, only: str | None = None) -> Training:
    """Score an annotator's training clips as they were when first finished, before gold was shown.

    A clip that they finished before it was reserved does not count, since gold may be partly theirs.
    """
    labels, matching, clips = LabelSet("annotator", annotator), Matching(), 0
    for clip, reserved in study.settings.reserved.items():
        if (
            reserved.trains
            and only in (None, clip)
            and (at := first_finished(study, labels, clip) or "") > reserved.at
        ):
            own = segments_after(act for act in clip_history(study, labels, clip) if act.at <= at)
            matching.add(own, get_segments(study, GOLD, clip))
            clips += 1
    return Training(clips, len(matching.pairs[HEADLINE_IOU]), len(matching.given), len(matching.reference))
