"""A scored set of responses or episodes, and its JSON and table forms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from egolink_desktop.formats.writing import Sheet
from egolink_desktop.metrics import Difference, Observation, Score
from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.errors import Message
from egolink_desktop.model.names import name_of
from egolink_desktop.model.work import CUSTOMER_MODES, LANGUAGE_MODEL, QUESTION_CONDITIONS

HUMANS = "humans"
SIMULATED = "simulated people"
PEOPLE = (HUMANS, SIMULATED)
LOCALIZATION_CAVEAT = Message(
    "Emotion localization is F1 at IoU 0.3: E3's times are whole seconds, so even exact edges often miss "
    "a stricter overlap."
)
CUSTOMER_CAVEAT = Message(
    "Track 2's customers differ: imported runs faced a language model, so scores with another "
    "customer are not like for like."
)


@dataclass(frozen=True)
class Result:
    benchmark: Benchmark
    condition: str
    who: str  # one of `PEOPLE`, or a model's name
    observations: Sequence[Observation]
    score: Score
    key_hash: str
    measures: Mapping[str, float] = field(default_factory=dict)
    ci95_these_items: tuple[float, float] | None = None  # where people took a whole benchmark or subset

    @property
    def is_seated(self) -> bool:
        """Whether it is a model's that was run here, in one of the people's conditions, and not imported."""
        return self.who not in PEOPLE and self.condition in (*QUESTION_CONDITIONS, *CUSTOMER_MODES)

    @property
    def subjects(self) -> int:
        return len({each.subject for each in self.observations if each.subject})


@dataclass(frozen=True)
class Comparison:
    """People beside one model, on the items that both took."""

    people: Result
    model: Result
    paired: Difference

    @property
    def verdict(self) -> Message:
        """Whether the data tell the two apart."""
        if self.paired.ci95 is None or self.paired.ci95[0] == self.paired.ci95[1]:
            return Message("These data give no interval, so they do not tell them apart.")
        low, high = self.paired.ci95
        if low > 0:
            return Message(
                "{ahead} did better, by more than chance explains.", ahead=name_of(self.people.who)
            )
        if high < 0:
            return Message("{ahead} did better, by more than chance explains.", ahead=self.model.who)
        return Message("These data do not tell them apart.")

    @property
    def sentence(self) -> Message:
        paired = self.paired
        return Message(
            "{benchmark}, {condition}, on the same {items:,} items: {who} {people}, {model} {score}. The difference is "
            "{difference} points{interval}. {verdict}",
            benchmark=self.people.benchmark.title,
            condition=name_of(self.people.condition),
            items=paired.items,
            who=name_of(self.people.who),
            people=percent(paired.people),
            model=self.model.who,
            score=percent(paired.model),
            difference=f"{100 * paired.difference:+.1f}",
            interval=Message(
                " (95% interval {low:+.1f} to {high:+.1f})",
                low=100 * paired.ci95[0],
                high=100 * paired.ci95[1],
            )
            if paired.ci95
            else "",
            verdict=self.verdict,
        )


@dataclass(frozen=True)
class Scores:
    comparisons: Sequence[Comparison]
    results: Sequence[Result]
    pilots: Sequence[Result]
    notes: Sequence[Message]


def score_json(score: Score) -> dict[str, Any]:
    groups = {
        grouping: {
            name: {"n": each.n, "score": each.score, "ci95": list(each.ci95)} for name, each in scores.items()
        }
        for grouping, scores in score.groups.items()
    }
    return {"n": score.n, "score": score.score, "ci95": list(score.ci95), "groups": groups}


def result_json(result: Result) -> dict[str, Any]:
    return {
        "benchmark": result.benchmark.name,
        "condition": result.condition,
        "who": result.who,
        **score_json(result.score),
        "ci95_these_items": list(result.ci95_these_items) if result.ci95_these_items else None,
        "subjects": result.subjects,
        "measures": dict(result.measures),
        "key_hash": result.key_hash,
    }


def comparison_json(each: Comparison) -> dict[str, Any]:
    return {
        "benchmark": each.people.benchmark.name,
        "condition": each.people.condition,
        "who": each.people.who,
        "model": each.model.who,
        "model_condition": each.model.condition,
        "items": each.paired.items,
        "people": each.paired.people,
        "model_score": each.paired.model,
        "difference": each.paired.difference,
        "ci95": list(each.paired.ci95) if each.paired.ci95 else None,
    }


def score_sheet(scores: Scores) -> Sheet:
    """One row for each result, each of its groups and each of its further measures."""
    rows: list[list[object]] = []
    for result in scores.results:
        whose = [result.benchmark.name, result.condition, result.who]
        parts = [("overall", "all", result.score)] + [
            (grouping, name, each)
            for grouping, group in result.score.groups.items()
            for name, each in group.items()
        ]
        key = result.key_hash[:12]
        rows += [
            [*whose, grouping, name, each.n, each.score, *each.ci95, key] for grouping, name, each in parts
        ]
        if these := result.ci95_these_items:
            rows.append([*whose, "interval", "these_items", result.score.n, result.score.score, *these, key])
        rows += [
            [*whose, "measure", name, result.score.n, value, None, None, key]
            for name, value in result.measures.items()
        ]
    columns = (
        "benchmark",
        "condition",
        "who",
        "grouping",
        "group",
        "n",
        "score",
        "ci95_low",
        "ci95_high",
        "key_hash",
    )
    return Sheet("scores", columns, rows, list(map(str, scores.notes)))


def percent(rate: float) -> str:
    return f"{rate:.1%}"


def interval_text(ci95: tuple[float, float]) -> str:
    return f"{ci95[0]:.1%} – {ci95[1]:.1%}"


def measure_text(measure: str, value: float) -> str:
    if measure.endswith("error"):
        return f"{value:.2f} s"
    return (
        percent(value)
        if measure.endswith(("success", "accuracy", "iou")) or measure.startswith("f1")
        else f"{round(value, 2):g}"
    )


def caveats(results: Sequence[Result]) -> list[Message]:
    """What must be said wherever these results stand side by side."""
    tasks = [result for result in results if result.benchmark.is_task]
    others = any(result.who in PEOPLE and result.condition != LANGUAGE_MODEL for result in tasks)
    is_official = any(
        result.condition == LANGUAGE_MODEL if result.who in PEOPLE else not result.is_seated
        for result in tasks
    )
    notes = [CUSTOMER_CAVEAT] if others and is_official else []
    return (
        [*notes, LOCALIZATION_CAVEAT]
        if any(result.benchmark.kind == "segment" for result in results)
        else notes
    )


def scores_json(scores: Scores) -> dict[str, Any]:
    return {
        "comparisons": list(map(comparison_json, scores.comparisons)),
        "results": list(map(result_json, scores.results)),
        "pilots": list(map(result_json, scores.pilots)),
        "notes": list(map(str, scores.notes)),
    }
