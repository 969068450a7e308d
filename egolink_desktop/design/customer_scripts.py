"""This module keeps the organizer's edits to what the scripted customer says in each task."""

import re

from egolink_desktop.model.items import Task
from egolink_desktop.study import items, scripts
from egolink_desktop.study.file import Study
from egolink_desktop.track2.dialogue.script import script_of


def steps_in(text: str) -> tuple[str, ...]:
    """Split typed text into steps at its blank lines."""
    return tuple(step.strip() for step in re.split(r"\n\s*\n", text) if step.strip())


class CustomerScripts:
    def __init__(self, study: Study) -> None:
        self._study, self._tasks = study, items.all_tasks(study)

    def search(self, query: str, edited_word: str) -> list[Task]:
        """Return the tasks that have every word of the query. An edited task also has `edited_word`."""
        words, marks = query.casefold().split(), dict.fromkeys(scripts.edited_tasks(self._study), edited_word)

        def has_words(task: Task) -> bool:
            text = f"{task.id} {marks.get(task.id, '')} {task.instruction}".casefold()
            return all(word in text for word in words)

        return list(filter(has_words, self._tasks))

    def steps(self, task: Task) -> tuple[str, ...]:
        return scripts.get_script(self._study, task.id) or script_of(task.instruction)

    def is_edited(self, task: Task) -> bool:
        return bool(scripts.get_script(self._study, task.id))

    def save(self, task: Task, steps: tuple[str, ...]) -> None:
        """Store the steps. With none, or with the original ones, the task goes back to its original script."""
        if steps and steps != script_of(task.instruction):
            scripts.set_script(self._study, task.id, steps)
        else:
            scripts.reset_script(self._study, task.id)
