"""This module holds people's score by subject, by confidence and by their answers to the questionnaire."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from egolink_desktop.metrics import Score
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import ItemId
from egolink_desktop.report.results import Result


@dataclass(frozen=True)
class Share:
    name: Message
    score: Score
    subjects: int


@dataclass(frozen=True)
class Breakdown:
    title: Message
    shares: Sequence[Share]


@dataclass(frozen=True)
class Breakdowns:
    people: Result
    by_subject: Mapping[str, tuple[int, int]]  # how many responses were right, out of how many
    parts: Sequence[Breakdown]  # by confidence, and by each answer to the questionnaire


@dataclass(frozen=True)
class Disagreement:
    """This is an item on which most people and a model had opposite results."""

    item: ItemId
    text: str
    right: int
    responses: int
    model_is_right: bool
