"""Feedback on practice, which is the only time that a subject hears how they did."""

from collections.abc import Sequence

from egolink_desktop.metrics._task_explanation import explain_episode
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import Call, Kit, Task
from egolink_desktop.model.work import Episode, Event


def task_mistakes(task: Task, kit: Kit, key: Sequence[Call], events: Sequence[Event]) -> list[Message]:
    calls = Episode(task.id, "", tuple(events), 0).calls
    return explain_episode(task.domain, kit.databases[task.database], key, calls)
