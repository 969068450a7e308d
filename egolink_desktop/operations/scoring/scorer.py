"""A study's scores, computed on demand from what happened."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from egolink_desktop.dialogue.conversation import count_turns
from egolink_desktop.metrics import Observation, interval
from egolink_desktop.model.attention import attention_key
from egolink_desktop.model.benchmarks import TRACK2, is_task
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import ItemId, Question, task_item
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.seats import SeatWork
from egolink_desktop.model.work import TEXT_ONLY, Attempt, Episode, RunAnswer
from egolink_desktop.operations.scoring.exclusions import standings
from egolink_desktop.operations.scoring.judging import Judge, JudgedEpisode, measures_of
from egolink_desktop.operations.scoring.localization import localization_results
from egolink_desktop.operations.scoring.seated import models_episodes
from egolink_desktop.report.findings import Standing
from egolink_desktop.report.results import HUMANS, SIMULATED, Result
from egolink_desktop.study import assignments, attempts, clips, items, keys, runs
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.seats import seat_work
from egolink_desktop.study.waves import all_waves, pilot_subjects


class JudgedAttempt(NamedTuple):
    attempt: Attempt
    item: ItemId
    observation: Observation | None  # None where the item has no key
    episode: JudgedEpisode | None = None
    played: Episode | None = None  # also of a task that has no key


def _support(questions: Iterable[Question]) -> frozenset[ItemId]:
    return frozenset((each.benchmark, each.id) for each in questions if each.is_support)


def judge_of(study: Study) -> Judge:
    questions = items.all_questions(study)
    return Judge(
        {(question.benchmark, question.id): question for question in questions},
        keys.question_keys(study),
        {task.id: task for task in items.all_tasks(study)},
        keys.task_keys(study),
        items.get_kit(study),
        clips.item_sources(study),
        study.benchmarks,
        study.settings.dimensions,
        items.flagged_tasks(study),
        _support(questions).union(keys.dropped_items(study)),
    )


def _judged_answer(judge: Judge, attempt: Attempt) -> JudgedAttempt:
    given, item = attempt.assignment, attempt.assignment.item_id
    if given.kind == "attention":
        passed = attempt.choice == attention_key(given)
        return JudgedAttempt(attempt, item, Observation(given.item, passed, "", given.subject))
    return JudgedAttempt(attempt, item, judge.answer(item, attempt.choice, given.subject))


def judged_attempts(study: Study, judge: Judge, progress: Progress = unwatched) -> list[JudgedAttempt]:
    """Every finished response and episode, earliest first."""
    finished = attempts.finished_attempts(study)
    events = attempts.all_events(study, TRACK2.name)
    judged = []
    for done, attempt in enumerate(finished):
        progress(done, len(finished))
        given = attempt.assignment
        if given.is_task and given.kind != "attention":
            own = tuple(events[attempt.id])
            episode = Episode(given.item, given.condition, own, count_turns(own))
            verdict = judge.episode(episode, given.subject, completed=attempt.outcome == "done")
            if verdict:
                judged.append(
                    JudgedAttempt(attempt, given.item_id, verdict.observation, verdict, verdict.episode)
                )
            else:
                judged.append(JudgedAttempt(attempt, given.item_id, None, None, episode))
        else:
            judged.append(_judged_answer(judge, attempt))
    return judged


def earliest_scored(judged: Iterable[JudgedAttempt]) -> list[JudgedAttempt]:
    earliest: dict[str, JudgedAttempt] = {}
    for each in judged:
        if (given := each.attempt.assignment).kind == "scored":
            earliest.setdefault(given.id, each)
    return list(earliest.values())


def _viewings(judge: Judge, judged: Iterable[JudgedAttempt]) -> dict[str, str]:
    """By attempt: whether its subject had met its clip before, in practice too."""
    seen, viewings = set(), {}
    for each in judged:
        given = each.attempt.assignment
        # Imported responses are untimed, so their order is unknown.
        if given.kind == "attention" or (each.attempt.seconds is None and not given.is_task):
            continue
        sight = (given.subject, judge.clips[each.item])
        viewings[each.attempt.id] = "repeat" if sight in seen else "first"
        if given.condition != TEXT_ONLY:
            seen.add(sight)
    return viewings


def _whole_benchmarks(study: Study, judge: Judge, judged: Sequence[JudgedAttempt]) -> set[str]:
    """Those of which people took everything, or a named subset, and not a sample."""
    if deals := [wave.deal for wave in all_waves(study) if not wave.is_pilot]:
        return {benchmark for deal in deals for benchmark, _ in deal.items if benchmark not in deal.sampled}
    if not judged:
        return set()
    taken = {judge.identity(each.item) for each in earliest_scored(judged)}
    eligible = grouped(assignments.eligible_items(study, get_protocol(study)), lambda item: item[0])
    return {benchmark for benchmark, own in eligible.items() if taken.issuperset(map(judge.identity, own))}


Cell = tuple[str, str, str]  # benchmark, condition and who


@dataclass(frozen=True)
class Scorer:
    """A study's work, judged once, to be counted with or without its exclusions and corrections."""

    judge: Judge
    judged: Sequence[JudgedAttempt]
    standings: Mapping[str, Standing]
    simulated: frozenset[str]
    pilots: Set[str]  # subjects
    whole: set[str]
    run_answers: Mapping[str, Sequence[RunAnswer]]
    run_episodes: Mapping[str, Sequence[JudgedEpisode]]
    seat_work: Sequence[SeatWork]
    with_excluded: bool = False

    @classmethod
    def of(cls, study: Study, progress: Progress = unwatched, *, models: bool = True) -> Self:
        judge = judge_of(study)
        judged = judged_attempts(study, judge, progress)
        work = seat_work(study) if models else ()
        episodes = models_episodes(study, work) if models else {}
        return cls(
            judge,
            judged,
            standings(study, [each.attempt for each in judged]),
            frozenset(study.settings.simulated_people),
            pilot_subjects(study),
            _whole_benchmarks(study, judge, judged),
            runs.run_answers(study) if models else {},
            {model: judge.episodes(own, progress) for model, own in episodes.items()},
            work,
        )

    def as_imported(self, study: Study) -> Self:
        """The same work under the keys as they were imported, with no item dropped."""
        judge = replace(
            self.judge,
            question_keys=keys.question_keys(study, "import"),
            task_keys=keys.task_keys(study, "import"),
            unscored=_support(self.judge.questions.values()),
        )
        if judge.task_keys != self.judge.task_keys:
            episodes = {
                model: judge.episodes(own) for model, own in models_episodes(study, self.seat_work).items()
            }
            return replace(self, judge=judge, judged=judged_attempts(study, judge), run_episodes=episodes)
        judged = [each if each.played else _judged_answer(judge, each.attempt) for each in self.judged]
        return replace(self, judge=judge, judged=judged)

    @cached_property
    def counted(self) -> list[JudgedAttempt]:
        """What the baseline is made of."""
        first_taken: dict[tuple[str, ItemId], ItemId] = {}
        kept, repeated = [], self.judge.repeated
        apart = self.pilots | {
            code for code, own in self.standings.items() if own.broken and not self.with_excluded
        }
        for each in earliest_scored(self.judged):
            subject, item = each.attempt.assignment.subject, each.item
            if not each.observation or item in self.judge.unscored or subject in apart:
                continue
            if (
                item not in repeated
                or first_taken.setdefault((subject, self.judge.identity(item)), item) == item
            ):
                kept.append(each)
        return kept

    @cached_property
    def cells(self) -> dict[Cell, list[JudgedAttempt]]:
        def cell(each: JudgedAttempt) -> Cell:
            given = each.attempt.assignment
            return given.benchmark, given.condition, SIMULATED if given.subject in self.simulated else HUMANS

        return dict(sorted(grouped(self.counted, cell).items()))

    @cached_property
    def people(self) -> list[Result]:
        viewings = _viewings(self.judge, self.judged)
        results = []
        for (benchmark, condition, who), group in self.cells.items():
            sights = [viewings.get(each.attempt.id) for each in group]
            apart = is_task(benchmark) or "repeat" in sights
            observations = [
                Observation(
                    seen.item, seen.success, seen.source, seen.subject, {**seen.groups, "viewing": sight}
                )
                if apart and sight
                else seen
                for each, sight in zip(group, sights, strict=True)
                if (seen := each.observation)
            ]
            result = self.judge.result(benchmark, condition, who, observations)
            if is_task(benchmark):
                result = replace(result, measures=measures_of([e.episode for e in group if e.episode]))
            if benchmark in self.whole:
                result = replace(result, ci95_these_items=interval(observations, fixed_items=True))
            results.append(result)
        return results

    def pilot_results(self) -> list[Result]:
        """They are shown apart, and are never in the baseline."""
        judged = [each for each in self.judged if each.attempt.assignment.subject in self.pilots]
        return replace(self, judged=judged, pilots=frozenset(), whole=set()).people

    @cached_property
    def models(self) -> list[Result]:
        results = []
        for model, answers in self.run_answers.items():
            for same_benchmark in grouped(answers, lambda answer: answer.benchmark).values():
                if result := self.judge.run_result(model, same_benchmark):
                    results.append(result)
        for (model, _, condition), own in grouped(
            (each for each in self.seat_work if each.status in ("read", "unreadable")),
            lambda each: (each.name, each.benchmark, each.condition),
        ).items():
            given = (
                RunAnswer(*each.item_id, each.choice, "unreadable" if each.choice is None else "read")
                for each in own
            )
            if result := self.judge.run_result(model, given):
                results.append(replace(result, condition=condition))
        for model, episodes in self.run_episodes.items():
            kept = (each for each in episodes if task_item(each.episode.task) not in self.judge.unscored)
            by_mode = grouped(kept, lambda each: each.episode.condition)
            results += [self.judge.episodes_result(mode, model, judged) for mode, judged in by_mode.items()]
        return results

    @property
    def results(self) -> list[Result]:
        return sorted(self.people + self.models, key=lambda result: result.benchmark)


def score_study(study: Study, progress: Progress = unwatched) -> list[Result]:
    """One result for each benchmark, condition and who. People come first within a benchmark."""
    return Scorer.of(study, progress).results + localization_results(study, progress)
