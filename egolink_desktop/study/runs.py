"""Models' answers and episodes."""

import json
from collections import defaultdict
from collections.abc import Iterable

from egolink_desktop.model.work import Episode, Event, RunAnswer
from egolink_desktop.study.file import Study, to_json


def run_answers(study: Study) -> dict[str, list[RunAnswer]]:
    """By model."""
    answers = defaultdict(list)
    for model, *answer in study.rows(
        "select model, benchmark, item, choice, status from run_answers order by 1"
    ):
        answers[model].append(RunAnswer(*answer))
    return answers


def put_run_answers(study: Study, model: str, answers: Iterable[RunAnswer]) -> None:
    study.insert("run_answers", (vars(answer) | {"model": model} for answer in answers), replace=True)


def run_episodes(study: Study) -> dict[str, list[Episode]]:
    """By model."""
    episodes = defaultdict(list)
    sql = "select model, task, condition, events, turns from run_episodes order by model, rowid"
    for model, task, condition, events, turns in study.rows(sql):
        episodes[model].append(
            Episode(task, condition, tuple(Event(*each) for each in json.loads(events)), turns)
        )
    return episodes


def add_run_episodes(study: Study, model: str, episodes: Iterable[Episode]) -> None:
    study.insert(
        "run_episodes",
        (
            vars(episode) | {"model": model, "events": to_json([(e.kind, e.data) for e in episode.events])}
            for episode in episodes
        ),
    )
