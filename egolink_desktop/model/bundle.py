"""What a set of outside files holds, on its way into a study."""

from dataclasses import dataclass, field

from egolink_desktop.model.benchmarks import Description
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import ItemId, Kit, Question, QuestionKey, Task, TaskKey
from egolink_desktop.model.segments import ClipNotes, Cue, LabelSet, Segment


@dataclass
class Bundle:
    described: list[Description] = field(default_factory=list)
    clips: list[Clip] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    question_keys: dict[ItemId, QuestionKey] = field(default_factory=dict)
    tasks: list[Task] = field(default_factory=list)
    task_keys: dict[str, TaskKey] = field(default_factory=dict)
    kit: Kit = field(default_factory=Kit)
    segments: dict[LabelSet, list[Segment]] = field(default_factory=dict)
    notes: dict[LabelSet, dict[str, ClipNotes]] = field(default_factory=dict)  # then by clip
    cues: dict[str, list[Cue]] = field(default_factory=dict)  # by clip
    splits: dict[str, str] = field(default_factory=dict)  # E3's `set` of each clip
    warnings: list[Message] = field(default_factory=list)
