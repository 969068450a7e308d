"""This module describes emotion segments and whose they are."""

import re
from dataclasses import dataclass
from typing import Literal

from egolink_desktop.model.boxes import Box, read_boxes

CAMERA_WEARER = "I"


@dataclass(frozen=True)
class Segment:
    """This is one person's emotion from `start` up to `end`, in seconds from the clip's first frame."""

    id: str
    clip: str
    person: str
    emotion: str
    start: float
    end: float
    degree: int | None = None  # 1 to 3
    reason: str = ""

    @property
    def content(self) -> tuple[object, ...]:
        """This is what it says, to the millisecond that every exchange format can hold."""
        times = (round(self.start * 1000), round(self.end * 1000))
        return (self.clip, self.person, self.emotion, *times, self.degree, self.reason)


@dataclass(frozen=True, order=True)
class LabelSet:
    """A label set is one owner's segments: an annotator's, a model's, the benchmark's own, or the adjudicated ones."""

    origin: Literal["annotator", "model", "imported", "gold"]
    name: str = ""


IMPORTED = LabelSet("imported")
GOLD = LabelSet("gold")

Status = Literal["todo", "done", "skipped", "flagged"]


@dataclass(frozen=True)
class ClipNotes:
    """This is what a label set says of a whole clip."""

    first_person: bool | None = None
    sentiment: int | None = None  # -3 to 3
    status: Status = "todo"  # only clips that are done count in agreement and scores
    remark: str = ""  # why it was skipped or flagged
    seeded: bool = False  # the annotator began from the imported labels
    length: float | None = None  # the clip's, in seconds, once the player has read it
    boxes: str = ""  # as `boxes_text` writes them

    @property
    def box_of(self) -> dict[str, Box]:
        return read_boxes(self.boxes)


SUBTITLES = "subtitles"


@dataclass(frozen=True)
class Cue:
    """This is read-only text between two times: a subtitle, or an annotation of an ELAN tier."""

    lane: str
    start: float
    end: float
    text: str


@dataclass(frozen=True)
class Emotion:
    name: str
    colour: str
    key: str


# Colours are Okabe and Ito's colour-blind-safe set, with grey for its black.
E3_EMOTIONS = (
    Emotion("happy", "#F0E442", "1"),
    Emotion("sad", "#0072B2", "2"),
    Emotion("angry", "#D55E00", "3"),
    Emotion("scared", "#56B4E9", "4"),
    Emotion("disgusted", "#009E73", "5"),
    Emotion("surprised", "#E69F00", "6"),
    Emotion("shy", "#CC79A7", "7"),
    Emotion("sarcastic", "#999999", "8"),
)


@dataclass(frozen=True)
class Reservation:
    """This is a clip whose gold labels annotators are shown, so that it never counts."""

    at: str  # when it was reserved
    trains: bool  # whether they label it for practice, or only see examples from it


def is_undescribed(person: str) -> bool:
    return bool(re.fullmatch(r"person \d+", person))
