"""This module holds questions that are made from emotion labels, and the ids that say where each came from."""

import re
from dataclasses import dataclass

from egolink_desktop.model.errors import Message
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.segments import Segment

WHEN, WHICH = "temporal_emotion_localization", "emotional_perception"
WRITTEN = {
    "causal_reasoning": Message("A cause"),
    "intent_inference": Message("An intent"),
    "egocentric_summarization": Message("A summary"),
}
KINDS = {WHEN: Message("When it shows"), WHICH: Message("Which emotion shows"), **WRITTEN}
_ID = re.compile(r"(Drafted_(gold|imported)_[0-9a-f]{12})_(when|which|\d+)")


@dataclass(frozen=True)
class Draft:
    """A draft is a question made from a segment. One with no `kind` is only a segment, to write a question about."""

    segment: Segment
    origin: str  # "gold" or "imported"
    kind: str = ""
    text: str = ""
    choices: tuple[str, ...] = ()
    key: int = 0

    @property
    def stem(self) -> str:
        """This is what the ids of all questions on this segment begin with."""
        return f"Drafted_{self.origin}_{content_id(self.segment.content[:5])[:12]}"

    @property
    def id(self) -> str:
        """This is the id of a draft that a rule makes, whatever the seed. Questions that people write are numbered."""
        return f"{self.stem}_{'when' if self.kind == WHEN else 'which'}"


def without_origin(name: str) -> str:
    """Return a draft's id or stem without its origin, since gold that confirms an imported segment is that segment."""
    return re.sub(r"^Drafted_(gold|imported)_", "", name)


def origin_of(item: str) -> str | None:
    if not (found := _ID.fullmatch(item)):
        return None
    return f"{'written' if found[3].isdecimal() else 'drafted'} from {found[2]} labels"
