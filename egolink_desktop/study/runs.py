"""Models' answers and episodes."""

import json
from collections import defaultdict
from collections.abc import Iterable

from egolink_desktop.model.work import Episode, Event, RunAnswer
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.stored import Codec, Stored

_ANSWERS = Stored(RunAnswer)
_EPISODES = Stored(
    Episode,
    events=Codec(
        lambda events: to_json([(each.kind, each.data) for each in events]),
        lambda stored: tuple(Event(kind, data) for kind, data in json.loads(stored)),
    ),
)


def run_answers(study: Study) -> dict[str, list[RunAnswer]]:
    """By model."""
    answers = defaultdict(list)
    for model, *answer in study.rows(
        f"select model, {_ANSWERS.columns('run_answers')} from run_answers order by 1"
    ):
        answers[model].append(_ANSWERS.read(answer))
    return answers


def put_run_answers(study: Study, model: str, answers: Iterable[RunAnswer]) -> None:
    study.insert("run_answers", (_ANSWERS.row(each) | {"model": model} for each in answers), replace=True)


def run_episodes(study: Study) -> dict[str, list[Episode]]:
    """By model."""
    episodes = defaultdict(list)
    sql = f"select model, {_EPISODES.columns('run_episodes')} from run_episodes order by model, rowid"
    for model, *episode in study.rows(sql):
        episodes[model].append(_EPISODES.read(episode))
    return episodes


def add_run_episodes(study: Study, model: str, episodes: Iterable[Episode]) -> None:
    study.insert("run_episodes", (_EPISODES.row(each) | {"model": model} for each in episodes))
