"""What subjects and models did."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from egolink_desktop.model.benchmarks import is_task
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.items import Call, ItemId

Role = Literal["annotator", "subject"]
Kind = Literal["scored", "practice", "attention"]
Outcome = Literal["done", "skipped", "timed_out"]
SetAside = Literal["other_item", "other_clip", "other_deal", "other_protocol", "not_counted"]

SOUND_AND_PICTURE = "sound_and_picture"
MUTED = "muted"
SOUND_ONLY = "sound_only"
TEXT_ONLY = "text_only"
WITH_SUBTITLES = "_with_subtitles"  # ends the name of a condition that shows them
QUESTION_CONDITIONS = (
    SOUND_AND_PICTURE,
    MUTED,
    SOUND_ONLY,
    TEXT_ONLY,
    SOUND_AND_PICTURE + WITH_SUBTITLES,
    MUTED + WITH_SUBTITLES,
)

WHOLE_REQUEST = "whole_request"
SCRIPTED = "scripted"
LANGUAGE_MODEL = "language_model"
# What each customer is called in the official results files.
CUSTOMER_MODES = {SCRIPTED: "easy", WHOLE_REQUEST: "static", LANGUAGE_MODEL: "easy"}


# It and `Attempt` are tuples, since a study can hold 100,000 and frozen dataclasses are slow to make.
class Assignment(NamedTuple):
    """One item for one subject."""

    id: str
    subject: str
    benchmark: str
    item: str
    condition: str
    kind: Kind = "scored"

    @property
    def item_id(self) -> ItemId:
        return self.benchmark, self.item

    @property
    def is_task(self) -> bool:
        return is_task(self.benchmark)


@dataclass(frozen=True)
class Event:
    """One act during a response or episode.

    | kind | data |
    |---|---|
    | play, pause, seek | `time` in the clip |
    | leave, media_failed | none |
    | watched | `spans` of the clip that were played, and whether that is `complete` |
    | pick | `choice`, an index in the benchmark's own order |
    | customer, agent | `turn`, `text`; a customer's also holds what it must remember, which subjects never see |
    | script | `steps`: the scripted customer's lines, as they were when the episode began |
    | call | `turn`, `tool`, `parameters`, `result` |
    """

    kind: str
    data: Mapping[str, Any] = field(default_factory=dict)
    seconds: float = 0.0  # on the item's clock


class Attempt(NamedTuple):
    """A subject's response to a question, or episode of a task."""

    id: str
    assignment: Assignment
    started: str
    order: tuple[int, ...] = ()  # the choices from top to bottom, as indexes in the benchmark's order
    outcome: Outcome | None = None  # None while it is still open
    finished: str | None = None
    seconds: float | None = None
    choice: int | None = None
    confidence: int | None = None  # 1 (a guess) to 5 (certain)
    flag: str | None = None  # what the subject says is wrong with the item
    station: str = ""  # the pack that it was made on; empty in the study itself
    # The terms on which it was made. None is unknown: it was imported, or stored in format 1.
    protocol: str | None = None  # its hash
    deal: str | None = None  # the wave's id; empty where nothing was dealt
    item_print: str | None = None
    clip_print: str | None = None
    set_aside: SetAside | None = None  # why it is kept but never counted
    misdated: bool = False  # its computer's clock was behind, so it does not rank as the earliest


@dataclass(frozen=True)
class RunAnswer:
    """A model's answer to a question. One that is missing or unreadable has no choice, and is wrong."""

    benchmark: str
    item: str
    choice: int | None
    status: Literal["read", "missing", "unreadable"]


@dataclass(frozen=True)
class Episode:
    """One attempt at a task, by a person or a model, as its messages and calls in order."""

    task: str
    condition: str
    events: tuple[Event, ...]
    turns: int

    @property
    def calls(self) -> tuple[Call, ...]:
        return tuple(Call(e.data["tool"], e.data["parameters"]) for e in self.events if e.kind == "call")


def assignment(subject: str, benchmark: str, item: str, condition: str, kind: Kind = "scored") -> Assignment:
    """Its id comes from its content, so every computer gives the same assignment the same id."""
    return Assignment(
        content_id(subject, benchmark, item, condition, kind), subject, benchmark, item, condition, kind
    )
