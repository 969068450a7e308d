"""Hands answers and episodes to the metric module, whether they come from a study or from files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum
from typing import Self

from egolink_desktop.metrics import Observation, Verdict, episode_measures, summarize
from egolink_desktop.metrics._questions import groups_of, right_choices
from egolink_desktop.metrics._tasks import judge_on
from egolink_desktop.model.benchmarks import TRACK2, Benchmarks, benchmarks_with
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.ids import content_hash
from egolink_desktop.model.items import ItemId, Kit, Question, QuestionKey, Task, TaskKey, task_item
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.subsets import OFFICIAL, TASK_SUBSETS
from egolink_desktop.model.work import Episode, RunAnswer
from egolink_desktop.report.results import MODEL_CONDITION, Result
from egolink_desktop.sandbox import DOMAINS, Sandbox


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

    @cached_property
    def clips(self) -> dict[ItemId, str]:
        return {item: each.clip for item, each in self.questions.items()} | {
            each.item: each.clip for each in self.tasks.values()
        }

    def identity(self, item: ItemId) -> ItemId:
        """The first of a question's repeats."""
        return self._repeats.get(item, item)

    @cached_property
    def repeated(self) -> set[ItemId]:
        """The questions that stand under more than one id."""
        return {*self._repeats, *self._repeats.values()}

    @cached_property
    def _repeats(self) -> dict[ItemId, ItemId]:
        # Wordings are slow to work out, and most questions are alone with their text on their clip.
        alike = grouped(
            self.questions.values(), lambda each: (each.clip, "".join(each.text.casefold().split()))
        )
        rivals = (each for own in alike.values() if len(own) > 1 for each in own)
        return {
            each.item: same[0].item
            for same in grouped(rivals, lambda each: each.wording).values()
            for each in same[1:]
        }

    @cached_property
    def _keyed(self) -> dict[ItemId, tuple[Sequence[int], str, dict[str, str]]]:
        """The right choices, source video and groups of each question that has a usable key."""
        return {
            item: (
                right_choices(benchmark, each, key),
                self.sources[each.clip],
                groups_of(benchmark, each, self.dimensions),
            )
            for item, each in self.questions.items()
            if isinstance(key := self.question_keys.get(item), int)
            for benchmark in [self.benchmarks[item[0]]]
        }

    @cached_property
    def _sandboxes(self) -> dict[tuple[str, str], Sandbox]:
        return {}

    def _initial(self, task: Task) -> Sandbox:
        if (place := (task.domain, task.database)) not in self._sandboxes:
            self._sandboxes[place] = DOMAINS[task.domain](self.kit.databases[task.database])
        return self._sandboxes[place]

    def chance(self, item: ItemId) -> float:
        """How often a guess at this question is right."""
        return len(self._keyed[item][0]) / len(self.questions[item].choices)

    def answer(self, item: ItemId, choice: int | None, subject: str = "") -> Observation | None:
        if not (keyed := self._keyed.get(item)):
            return None
        right, source, groups = keyed
        return Observation(item[1], choice in right, source, subject, groups)

    def episode(self, episode: Episode, subject: str = "", *, completed: bool = True) -> JudgedEpisode | None:
        task, key = self.tasks.get(episode.task), self.task_keys.get(episode.task)
        if task is None or key is None:
            return None
        verdict = judge_on(self._initial(task), key.calls, episode.calls)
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
            [sum(event.kind == "call" for event in each.episode.events) for each in own],
        )

    # The official figure: each results file's pooled rate, weighted by its episodes.
    files = grouped(
        judged, lambda each: (each.observation.groups["scenario"], each.episode.condition)
    ).values()
    return measured(judged) | {
        "micro_accuracy": fsum(measured(own)["call_accuracy"] * len(own) for own in files) / len(judged)
    }
