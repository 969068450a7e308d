"""Feedback on practice, which is the only time that a subject hears how they did."""

from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.metrics._task_explanation import explain_episode
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import Call, Kit, Task
from egolink_desktop.model.work import Attempt, Episode, Event
from egolink_desktop.study import attempts, items
from egolink_desktop.study.file import Study
from egolink_desktop.study.practice import practice_calls, practice_choice


def task_mistakes(task: Task, kit: Kit, key: Sequence[Call], events: Sequence[Event]) -> list[Message]:
    calls = Episode(task.id, "", tuple(events), 0).calls
    return explain_episode(task.domain, kit.databases[task.database], key, calls)


@dataclass(frozen=True)
class QuestionFeedback:
    question: str
    chosen: str | None
    right: str


def question_feedback(study: Study, attempt: Attempt, choice: int | None) -> QuestionFeedback | None:
    """None unless it was practice, and the question has a key among its choices."""
    given = attempt.assignment
    if (key := practice_choice(study, given)) is None:
        return None
    question = items.get_question(study, given.benchmark, given.item)
    chosen = None if choice is None else question.choices[choice]
    return QuestionFeedback(question.text, chosen, question.choices[key])


def task_feedback(study: Study, attempt: Attempt) -> list[Message] | None:
    """The mistakes. None unless it was practice, and the task has a key."""
    if (key := practice_calls(study, attempt.assignment)) is None:
        return None
    task = items.get_task(study, attempt.assignment.item)
    return task_mistakes(task, items.get_kit(study), key, attempts.events_of(study, attempt))
