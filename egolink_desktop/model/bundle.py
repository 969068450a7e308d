"""What a set of outside files holds, on its way into a study."""

from dataclasses import dataclass, field

from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import Kit, Question, Task, TaskKey
from egolink_desktop.model.segments import Segment


@dataclass
class Bundle:
    clips: list[Clip] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    question_keys: dict[tuple[str, str], int] = field(default_factory=dict)  # by benchmark and id
    tasks: list[Task] = field(default_factory=list)
    task_keys: dict[str, TaskKey] = field(default_factory=dict)
    kit: Kit = field(default_factory=Kit)
    segments: list[Segment] = field(default_factory=list)
    splits: dict[str, str] = field(default_factory=dict)  # E3's `set` of each clip
    warnings: list[Message] = field(default_factory=list)
