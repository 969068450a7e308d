"""Hands answers and episodes to the metric module, whether they come from a study or from files."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from egolink_desktop.metrics import Observation, Verdict, episode_measures, judge_episode, summarize
from egolink_desktop.metrics._questions import observe_answer
from egolink_desktop.model.benchmarks import TRACK2, Benchmarks, benchmarks_with, is_task
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.ids import content_hash
from egolink_desktop.model.items import ItemId, Kit, Question, QuestionKey, Task, TaskKey, task_item
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.subsets import OFFICIAL, TASK_SUBSETS
from egolink_desktop.model.work import Episode, RunAnswer
from egolink_desktop.report.results import Result

MODEL_CONDITION = "model"


@dataclass(frozen=True)
class JudgedEpisode:
    episode: Episode
    verdict: Verdict
    observation: Observation


@dataclass(frozen=True)
class Judge:
    """Items with their keys. An item without a usable key is left out for people and models alike."""

    questions: Mapping[ItemId, Question]
    question_keys: Mapping[ItemId, QuestionKey]
    tasks: Mapping[str, Task]
    task_keys: Mapping[str, TaskKey]
    kit: Kit
    sources: Mapping[str, str]  # by clip
    benchmarks: Benchmarks
    dimensions: Mapping[str, str] = field(default_factory=dict)
    flagged: frozenset[str] | None = None  # None where the keys were not audited
    unscored: frozenset[ItemId] = frozenset()  # dropped, or of a support set: judged, but never counted

    @classmethod
    def of(cls, bundle: Bundle) -> Self:
        return cls(
            {(question.benchmark, question.id): question for question in bundle.questions},
            bundle.question_keys,
            {task.id: task for task in bundle.tasks},
            bundle.task_keys,
            bundle.kit,
            {clip.id: clip.source for clip in bundle.clips},
            benchmarks_with(bundle.described),
        )

    @cached_property
    def key_hashes(self) -> dict[str, str]:
        """By benchmark. It depends on what the right answers are, not on the order of questions."""
        keys: dict[str, dict[str, object]] = {
            TRACK2.name: {
                item: key.calls
                for item, key in self.task_keys.items()
                if task_item(item) not in self.unscored
            }
        }
        for (benchmark, item), key in self.question_keys.items():
            if isinstance(key, int) and (benchmark, item) not in self.unscored:
                keys.setdefault(benchmark, {})[item] = self.questions[benchmark, item].choices[key]
        return {benchmark: content_hash(values) for benchmark, values in keys.items()}

    def clip_of(self, item: ItemId) -> str:
        return self.tasks[item[1]].clip if is_task(item[0]) else self.questions[item].clip

    def identity(self, item: ItemId) -> Hashable:
        """Equal for the repeats of one question."""
        return self._wordings.get(item, item)

    @cached_property
    def _wordings(self) -> dict[ItemId, Hashable]:
        return {item: question.wording for item, question in self.questions.items()}

    def answer(self, item: ItemId, choice: int | None, subject: str = "") -> Observation | None:
        key = self.question_keys.get(item)
        if not isinstance(key, int):
            return None
        question = self.questions[item]
        return observe_answer(
            self.benchmarks[item[0]],
            question,
            key,
            choice,
            self.sources[question.clip],
            subject,
            self.dimensions,
        )

    def episode(self, episode: Episode, subject: str = "", *, completed: bool = True) -> JudgedEpisode | None:
        task, key = self.tasks.get(episode.task), self.task_keys.get(episode.task)
        if task is None or key is None:
            return None
        verdict = judge_episode(task.domain, self.kit.databases[task.database], key.calls, episode.calls)
        if verdict.success and not completed:
            # A skip or time-out is a failure. Without its calls it is one for the official evaluator too.
            return self.episode(
                replace(episode, events=tuple(e for e in episode.events if e.kind != "call")), subject
            )
        groups = {"domain": task.domain, "scenario": task.scenario}
        if self.flagged is not None:
            groups["audit"] = "flagged" if task.id in self.flagged else "unflagged"
        if task.id in TASK_SUBSETS[OFFICIAL]:
            groups["subset"] = OFFICIAL
        return JudgedEpisode(
            episode, verdict, Observation(task.id, verdict.success, self.sources[task.clip], subject, groups)
        )

    def episodes(self, episodes: Sequence[Episode], progress: Progress = unwatched) -> list[JudgedEpisode]:
        judged = []
        for done, episode in enumerate(episodes):
            progress(done, len(episodes))
            if each := self.episode(episode):
                judged.append(each)
        return judged

    def result(self, benchmark: str, condition: str, who: str, observations: Sequence[Observation]) -> Result:
        return Result(
            self.benchmarks[benchmark],
            condition,
            who,
            observations,
            summarize(observations),
            self.key_hashes[benchmark],
        )

    def run_result(self, model: str, answers: Iterable[RunAnswer]) -> Result | None:
        """The result of a model's answers to one benchmark."""
        judged = [
            (each, seen)
            for each in answers
            if (each.benchmark, each.item) not in self.unscored
            and (seen := self.answer((each.benchmark, each.item), each.choice))
        ]
        if not judged:
            return None
        result = self.result(judged[0][0].benchmark, MODEL_CONDITION, model, [seen for _, seen in judged])
        statuses = [answer.status for answer, _ in judged]
        return replace(
            result, measures={status: statuses.count(status) for status in ("missing", "unreadable")}
        )

    def episodes_result(self, condition: str, who: str, judged: Sequence[JudgedEpisode]) -> Result:
        result = self.result(TRACK2.name, condition, who, [each.observation for each in judged])
        return replace(result, measures=measures_of(judged))


def measures_of(judged: Sequence[JudgedEpisode]) -> dict[str, float]:
    def measured(own: Sequence[JudgedEpisode]) -> dict[str, float]:
        return episode_measures(
            [each.verdict for each in own],
            [each.episode.turns for each in own],
            [len(each.episode.calls) for each in own],
        )

    # The official figure: each results file's pooled rate, weighted by its episodes.
    files = grouped(
        judged, lambda each: (each.observation.groups["scenario"], each.episode.condition)
    ).values()
    return measured(judged) | {
        "micro_accuracy": sum(measured(own)["call_accuracy"] * len(own) for own in files) / len(judged)
    }
