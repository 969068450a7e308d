"""What a subject can meet in a sitting, besides an open item. The window draws these, and decides nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.protocol import Query


class Refused(UserError):
    """An act that the sitting does not allow at this moment."""


@dataclass(frozen=True)
class Welcome:
    pass


@dataclass(frozen=True)
class Consent:
    text: str  # the organizer's


@dataclass(frozen=True)
class Declined:
    pass


@dataclass(frozen=True)
class Questionnaire:
    queries: Sequence[Query]


@dataclass(frozen=True)
class Instructions:
    points: Sequence[Message]
    own: str  # the organizer's


@dataclass(frozen=True)
class Overview:
    """The subject's parts of the study. It is also where a pause is spent."""

    paused_in: str  # a benchmark; empty unless the subject left one unfinished


@dataclass(frozen=True)
class Briefing:
    """Before the first task of each domain."""

    domain: str


@dataclass(frozen=True)
class Caution:
    """A content warning."""

    milestone: str
    text: str


@dataclass(frozen=True)
class Break:
    minutes: float  # worked since the last


@dataclass(frozen=True)
class TimeIsUp:
    """It keeps a late key or click from landing on the next item."""


@dataclass(frozen=True)
class Done:
    code: str  # on a station, for the organizer to confirm
