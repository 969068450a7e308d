"""This module holds the rules of making the gold set. It only reads the annotators' own labels."""

from collections.abc import Collection, Sequence

from egolink_desktop.annotating.clip_work import next_in_turn
from egolink_desktop.annotating.labelling import Labelling
from egolink_desktop.model.segments import GOLD, Segment
from egolink_desktop.scoring.agreement import Comparison, correct_match
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import all_notes

ORGANIZER = "organizer"  # the author of changes to gold


def gold_labelling(study: Study) -> Labelling:
    return Labelling.of(study, GOLD, ORGANIZER)


def next_to_adjudicate(study: Study, clips: Sequence[str], current: str) -> str | None:
    done = {clip for clip, notes in all_notes(study, GOLD).items() if notes.status == "done"}
    return next(iter(next_in_turn(clips, current, set(clips) - done)), None)


def overrules_everyone(gold: Collection[Segment], found: Comparison) -> bool:
    """Return whether finishing would leave gold empty although annotators marked segments."""
    return not gold and any(found.marks.values())


def next_disagreement(starts: Sequence[float], now: float, by: int) -> float:
    """Return the next start if `by` is 1 and the previous if it is -1, wrapping round at either end."""
    ordered = starts[::by]
    return next((start for start in ordered if (start - now) * by > 0), ordered[0])


def rematch(study: Study, clip: str, found: Comparison, whose: tuple[str, str], identity: str | None) -> None:
    """Store who an annotator's described person is. With None, their segments decide it again."""
    was = found.identities[whose]
    first, *others = (who for who, name in found.identities.items() if name == was)
    with study.writing():
        # The others were matched to the first by their segments, and would follow it to its new name.
        for who in others if identity not in (None, was) and first == whose else ():
            correct_match(study, clip, *who, was)
        correct_match(study, clip, *whose, identity)
