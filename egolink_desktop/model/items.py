"""Questions and tasks. Keys are separate values, so that a subject's view cannot hold one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from egolink_desktop.model.benchmarks import TRACK2

SUPPORT = "support"  # the fact "split" of a question that is for practice and never scored
QUESTION_ID = "question_id"  # the fact that names a question in an EgoCross submission
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

ItemId = tuple[str, str]  # benchmark and id
# The index of the right choice. A file's answer that is none of the choices is kept as its text.
QuestionKey = int | str


def task_item(task: str) -> ItemId:
    return TRACK2.name, task


@dataclass(frozen=True)
class Question:
    """A multiple-choice item."""

    benchmark: str
    id: str
    clip: str
    text: str
    choices: tuple[str, ...]
    facts: Mapping[str, str] = field(default_factory=dict)  # "type", "difficulty", ...

    @property
    def item(self) -> ItemId:
        return self.benchmark, self.id

    @property
    def is_support(self) -> bool:
        """Whether it is for practice only, and so no part of a score, run or submission."""
        return self.facts.get("split") == SUPPORT

    @property
    def wording(self) -> tuple[object, ...]:
        """Equal for a question that is repeated under another id, with its choices in any order."""
        text, *choices = (" ".join(each.casefold().split()) for each in (self.text, *self.choices))
        return (self.benchmark, self.clip, text, *sorted(choices))


@dataclass(frozen=True)
class Call:
    tool: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True)
class Task:
    """A Track 2 item. Only the customer may know `instruction` and `scene`."""

    scenario: str
    number: int  # its position in the scenario's file, from 1
    domain: str
    database: str  # a name in `Kit.databases`
    clip: str
    instruction: str
    scene: str

    @property
    def id(self) -> str:
        return f"{self.scenario}/{self.number}"

    @property
    def item(self) -> ItemId:
        return task_item(self.id)


@dataclass(frozen=True)
class TaskKey:
    calls: tuple[Call, ...]
    analysis: str = ""
    seen: tuple[str, ...] = ()  # names of what must be recognised in the clip


@dataclass(frozen=True)
class Kit:
    """What Track 2 needs besides its tasks and clips."""

    databases: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # By domain: {"name", "description", "parameters"} for each tool.
    schemas: Mapping[str, list[dict[str, Any]]] = field(default_factory=dict)
    prompts: Mapping[str, str] = field(default_factory=dict)
