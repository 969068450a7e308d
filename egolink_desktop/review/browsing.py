"""This module lists, searches and previews a study's items for the organizer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import ItemId, Task
from egolink_desktop.model.problems import Problem
from egolink_desktop.model.work import SCRIPTED
from egolink_desktop.review.doubts import Marks, stored_marks
from egolink_desktop.study import items
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.problems import problem_count, stored_problems
from egolink_desktop.study.scripts import get_script
from egolink_desktop.track2.dialogue.conversation import Conversation


@dataclass(frozen=True)
class ItemList:
    texts: Mapping[ItemId, str]
    marks: Marks
    benchmarks: Sequence[Benchmark]  # those that have items
    checked_at: str  # empty before the first check
    problems: int  # how many that check found


def list_items(study: Study) -> ItemList:
    lines = items.item_lines(study)
    present = {benchmark for benchmark, *_ in lines}
    return ItemList(
        texts={(benchmark, item): text for benchmark, item, _, text in lines},
        marks=stored_marks(study, {(benchmark, item): clip for benchmark, item, clip, _ in lines}),
        benchmarks=[each for each in study.benchmarks.values() if each.name in present],
        checked_at=study.settings.checked_at,
        problems=problem_count(study),
    )


def search_items(study: Study, query: str) -> set[ItemId] | None:
    """Return the items that have every word of the query, or None if it has no words."""
    words = query.casefold().split()
    return items.items_saying(study, words) if words else None


def problems_of(study: Study, item: ItemId, clip: str) -> list[Problem]:
    """Return what the last check found in an item and in its clip. A clip that no item shows has no benchmark."""
    own = stored_problems(study, item) if item[0] else []
    return [*own, *stored_problems(study, ("", clip))]


def note_reviewed(study: Study) -> None:
    """Note that the organizer has looked at the doubted items, so that the overview stops asking for it."""
    with suppress(UserError):  # a study that cannot be written can still be looked at
        study.settings.reviewed_at = now()


def preview_conversation(study: Study, task: Task) -> Conversation:
    """Return a conversation with the task's scripted customer, of which nothing is stored."""
    script = get_script(study, task.id)
    return Conversation(task, items.get_kit(study), SCRIPTED, (), lambda events: None, script=script)
