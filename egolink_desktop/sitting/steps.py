"""What a subject can meet in a sitting, besides an open item. The window draws these, and decides nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.protocol import Query


class Refused(UserError):
    """An act that the sitting does not allow at this moment."""


class Step:
    """Something that a subject meets in a sitting."""


class Welcome(Step):
    """The first page, which shows the subject their code."""


@dataclass(frozen=True)
class Consent(Step):
    text: str  # the organizer's


class Declined(Step):
    """The page for someone who did not consent."""


@dataclass(frozen=True)
class Questionnaire(Step):
    queries: Sequence[Query]


@dataclass(frozen=True)
class Instructions(Step):
    points: Sequence[Message]
    own: str  # the organizer's


@dataclass(frozen=True)
class Overview(Step):
    """The list of the subject's benchmarks, which is also where a pause is spent."""

    paused_in: str  # a benchmark; empty unless the subject left one unfinished


@dataclass(frozen=True)
class Briefing(Step):
    """The briefing before the first task of each domain."""

    domain: str


@dataclass(frozen=True)
class Caution(Step):
    """A content warning."""

    milestone: str
    text: str


@dataclass(frozen=True)
class Break(Step):
    minutes: float  # worked since the last


class TimeIsUp(Step):
    """A page that keeps a late key or click from landing on the next item."""


@dataclass(frozen=True)
class Done(Step):
    code: str  # in a pack, for the organizer to confirm
