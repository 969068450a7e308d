"""This module gives feedback on practice, which is the only time that a subject hears how they did."""

from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.metrics.task_explanation import explain_episode
from egolink_desktop.model.errors import Message
from egolink_desktop.model.events import Event
from egolink_desktop.model.items import Call, Kit, Task, choice_text
from egolink_desktop.model.work import Answer, Episode
from egolink_desktop.sitting.steps import Step
from egolink_desktop.study import answers, items
from egolink_desktop.study.file import Study
from egolink_desktop.study.practice import practice_calls, practice_choice


def task_mistakes(task: Task, kit: Kit, key: Sequence[Call], events: Sequence[Event]) -> list[Message]:
    calls = Episode(task.id, "", tuple(events), 0).calls
    return explain_episode(task.domain, kit.databases[task.database], key, calls)


@dataclass(frozen=True)
class Feedback(Step):
    right: bool | None  # None where the item has no key
    lines: Sequence[Message]
    question: str = ""
    timed_out: bool = False
    is_last: bool = False  # of the practice


def task_feedback(mistakes: Sequence[Message]) -> Feedback:
    solved = Message("You made the calls that the customer needed, and changed nothing else.")
    return Feedback(not mistakes, mistakes or [solved])


def feedback_on(study: Study, answer: Answer) -> Feedback:
    """Return the feedback on an answer. A key is read only for an item that was given as practice."""
    given = answer.given
    if given.is_task and (calls := practice_calls(study, given)) is not None:
        task, events = items.get_task(study, given.item), answers.events_of(study, answer)
        return task_feedback(task_mistakes(task, items.get_kit(study), calls, events))
    if (key := practice_choice(study, given)) is None:
        return Feedback(None, [Message("It does not count.")])
    question = items.get_question(study, *given.item_id)
    chosen = answer.choice and choice_text(answer.choice)
    own = Message("You gave no answer.") if chosen is None else Message("Your answer: {text}", text=chosen)
    right = choice_text(key)
    return Feedback(chosen == right, [own, Message("The right answer: {text}", text=right)], question.text)
