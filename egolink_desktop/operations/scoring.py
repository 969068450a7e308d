"""A study's scores, computed on demand from what happened."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from egolink_desktop.dialogue.conversation import count_turns
from egolink_desktop.metrics import Observation
from egolink_desktop.model.items import TRACK2
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.work import Attempt, Episode
from egolink_desktop.operations.judging import Judge, JudgedEpisode
from egolink_desktop.operations.segment_scoring import localization_results
from egolink_desktop.report.results import HUMANS, Result
from egolink_desktop.study import attempts, clips, items, keys, runs
from egolink_desktop.study.file import Study

_T = TypeVar("_T")
_Key = TypeVar("_Key", bound=Hashable)


def grouped(values: Iterable[_T], key: Callable[[_T], _Key]) -> dict[_Key, list[_T]]:
    groups = defaultdict(list)
    for value in values:
        groups[key(value)].append(value)
    return dict(groups)


@dataclass(frozen=True)
class JudgedAttempt:
    attempt: Attempt
    observation: Observation | None  # None where the item has no key
    episode: JudgedEpisode | None = None
    played: Episode | None = None  # also of a task that has no key


def judge_of(study: Study) -> Judge:
    return Judge(
        {(question.benchmark, question.id): question for question in items.all_questions(study)},
        keys.question_keys(study),
        {task.id: task for task in items.all_tasks(study)},
        keys.task_keys(study),
        items.get_kit(study),
        clips.sources(study),
        study.setting("dimensions", {}),
        items.flagged_tasks(study),
    )


def judged_attempts(study: Study, judge: Judge, progress: Progress = unwatched) -> list[JudgedAttempt]:
    """Every finished response and episode, earliest first."""
    finished = attempts.finished_attempts(study)
    events = attempts.all_events(study, TRACK2)
    judged = []
    for done, attempt in enumerate(finished):
        progress(done, len(finished))
        given = attempt.assignment
        if given.benchmark == TRACK2:
            own = tuple(events[attempt.id])
            episode = Episode(given.item, given.condition, own, count_turns(own))
            verdict = judge.episode(episode, given.subject, completed=attempt.outcome == "done")
            if verdict:
                judged.append(JudgedAttempt(attempt, verdict.observation, verdict, verdict.episode))
            else:
                judged.append(JudgedAttempt(attempt, None, None, episode))
        else:
            observation = judge.answer((given.benchmark, given.item), attempt.choice, given.subject)
            judged.append(JudgedAttempt(attempt, observation))
    return judged


def earliest_scored(judged: Iterable[JudgedAttempt]) -> list[JudgedAttempt]:
    earliest = (same[0] for same in grouped(judged, lambda each: each.attempt.assignment.id).values())
    return [each for each in earliest if each.attempt.assignment.kind == "scored"]


def counted(judged: Iterable[JudgedAttempt]) -> list[JudgedAttempt]:
    """What the baseline is made of: the earliest attempt at each scored assignment that has a key."""
    return [each for each in earliest_scored(judged) if each.observation]


def human_results(judge: Judge, judged: Iterable[JudgedAttempt]) -> list[Result]:
    groups = grouped(
        judged, lambda each: (each.attempt.assignment.benchmark, each.attempt.assignment.condition)
    )
    return [
        judge.episodes_result(condition, HUMANS, [each.episode for each in group if each.episode])
        if benchmark == TRACK2
        else judge.result(
            benchmark, condition, HUMANS, [each.observation for each in group if each.observation]
        )
        for (benchmark, condition), group in sorted(groups.items())
    ]


def model_results(study: Study, judge: Judge, progress: Progress = unwatched) -> list[Result]:
    results = []
    for model, answers in runs.run_answers(study).items():
        for same_benchmark in grouped(answers, lambda answer: answer.benchmark).values():
            if result := judge.run_result(model, same_benchmark):
                results.append(result)
    for model, episodes in runs.run_episodes(study).items():
        by_mode = grouped(judge.episodes(episodes, progress), lambda each: each.episode.condition)
        results += [judge.episodes_result(mode, model, judged) for mode, judged in by_mode.items()]
    return results


def score_study(study: Study, progress: Progress = unwatched) -> list[Result]:
    """One result for each benchmark, condition and who. People come first within a benchmark."""
    judge = judge_of(study)
    people = human_results(judge, counted(judged_attempts(study, judge, progress)))
    results = sorted(people + model_results(study, judge, progress), key=lambda result: result.benchmark)
    return results + localization_results(study, progress)
