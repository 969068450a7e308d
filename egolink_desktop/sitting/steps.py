"""This module lists what a subject can meet besides an open item. The window draws these, and decides nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.protocol import Query


class Refused(UserError):
    """The sitting does not allow this act at this moment."""


class Step:
    """A step is something that a subject meets in a sitting."""


class Welcome(Step):
    """This first page shows the subject their code."""


@dataclass(frozen=True)
class Consent(Step):
    text: str  # the organizer's


class Declined(Step):
    """This page is for someone who did not consent."""


@dataclass(frozen=True)
class Questionnaire(Step):
    queries: Sequence[Query]


@dataclass(frozen=True)
class Instructions(Step):
    points: Sequence[Message]
    own: str  # the organizer's


@dataclass(frozen=True)
class Overview(Step):
    """This page lists the subject's benchmarks, and is also where a pause is spent."""

    paused_in: str  # a benchmark; empty unless the subject left one unfinished


@dataclass(frozen=True)
class Briefing(Step):
    """This page comes before the first task of each domain."""

    domain: str


@dataclass(frozen=True)
class Caution(Step):
    """This page gives a content warning."""

    milestone: str
    text: str


@dataclass(frozen=True)
class Break(Step):
    minutes: float  # worked since the last


class TimeIsUp(Step):
    """This page keeps a late key or click from landing on the next item."""


@dataclass(frozen=True)
class Done(Step):
    code: str  # in a pack, for the organizer to confirm
