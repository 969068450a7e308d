"""This module describes a problem that `egolink check` reports."""

from dataclasses import dataclass

from egolink_desktop.model.errors import Message


@dataclass(frozen=True)
class Problem:
    kind: str  # one of the words in docs/command-line.md
    item: str
    message: Message
    benchmark: str = ""  # empty where `item` is a clip
