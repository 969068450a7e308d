"""Models' answers and episodes."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from egolink_desktop.model.benchmarks import TRACK2, is_task
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.work import Episode, Event, RunAnswer
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.stored import Codec, Stored

_ANSWERS = Stored(RunAnswer)
EVENTS = Codec(
    lambda events: to_json([(each.kind, each.data) for each in events]),
    lambda stored: tuple(Event(kind, data) for kind, data in json.loads(stored)),
)
_EPISODES = Stored(Episode, events=EVENTS)


def run_answers(study: Study) -> dict[str, list[RunAnswer]]:
    """By model."""
    answers = defaultdict(list)
    for model, *answer in study.rows(
        f"select model, {_ANSWERS.columns('run_answers')} from run_answers order by 1"
    ):
        answers[model].append(_ANSWERS.read(answer))
    return answers


def put_run_answers(study: Study, model: str, answers: Iterable[RunAnswer], *, replace: bool = True) -> int:
    return study.insert(
        "run_answers", (_ANSWERS.row(each) | {"model": model} for each in answers), replace=replace
    )


def run_episodes(study: Study) -> dict[str, list[Episode]]:
    """By model."""
    episodes = defaultdict(list)
    sql = f"select model, {_EPISODES.columns('run_episodes')} from run_episodes order by model, rowid"
    for model, *episode in study.rows(sql):
        episodes[model].append(_EPISODES.read(episode))
    return episodes


def put_run_episodes(study: Study, model: str, episodes: Iterable[Episode]) -> None:
    study.insert("run_episodes", (_EPISODES.row(each) | {"model": model} for each in episodes), replace=True)


def delete_run_episodes(study: Study, gone: Iterable[Sequence[str]]) -> None:
    """Each by model, condition and task."""
    study.write_each("delete from run_episodes where model = ? and condition = ? and task = ?", gone)


def forget_runs_on(study: Study, gone: Collection[ItemId]) -> int:
    """Deletes models' work on these items, and returns how much that was.

    A model that was run here has them to do again.
    """
    before = study.db.conn.total_changes
    again = "update seat_work set status = 'to_do', choice = null, lacks = '', events = '[]'"
    study.write_each(f"{again} where benchmark = ? and item = ? and events != '[]'", gone)
    study.write_each("delete from run_answers where benchmark = ? and item = ?", gone)
    study.write_each(
        "delete from run_episodes where task = ?", [(item,) for benchmark, item in gone if is_task(benchmark)]
    )
    forgotten = study.db.conn.total_changes - before
    if gone:
        known = "select benchmark, id from questions union all select ?, id from tasks"
        study.write(f"delete from seat_work where (benchmark, item) not in ({known})", TRACK2.name)
    return forgotten


def drop_empty_runs(study: Study) -> None:
    sql = "select model, benchmark from run_answers where status != 'missing'"
    study.write(f"delete from run_answers where (model, benchmark) not in ({sql})")


def has_runs(study: Study) -> bool:
    return any(
        study.value(f"select exists (select 1 from {table})")
        for table in ("run_answers", "run_episodes", "seats")
    )
