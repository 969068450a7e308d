"""A model's seat at a study: how it is asked, and its work on each item."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from egolink_desktop.model.items import ItemId
from egolink_desktop.model.work import Event

TO_DO: Literal["to_do"] = "to_do"


@dataclass(frozen=True)
class Seat:
    """All that could move its score. The server's address and key are no part of it."""

    model: str  # as the server knows it
    clip: Literal["frames", "video"] | None = None  # None: frames for a question, and a video for a task
    frames: int = 8
    size: int = 768  # of a picture's long side, in pixels
    sound: bool = False  # whether frames go with a recording, where the condition has sound
    temperature: float = 0.0
    max_tokens: int | None = None
    customer_model: str = ""
    prompts: Mapping[str, str] = field(default_factory=dict)  # by their use; "agent" may be the kit's

    def sends_video(self, *, for_task: bool) -> bool:
        return self.clip == "video" if self.clip else for_task


@dataclass(frozen=True)
class SeatWork:
    """Its events are a "prompt", each "reply" whole with its tokens, and an episode's messages and calls."""

    name: str  # of the seat
    benchmark: str
    item: str
    condition: str
    status: Literal["to_do", "read", "unreadable", "played"] = TO_DO
    choice: int | None = None  # in the benchmark's own order
    lacks: str = ""  # "sound", if people had it and the model did not
    events: tuple[Event, ...] = ()

    @property
    def item_id(self) -> ItemId:
        return self.benchmark, self.item
