"""This module holds all of a study's scores, and writes them as JSON and as a table."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from egolink_desktop.formats.writing import Sheet
from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.counting import REASONS, Reason
from egolink_desktop.model.errors import Message
from egolink_desktop.model.published import Published
from egolink_desktop.report.breakdowns import Breakdowns, Disagreement
from egolink_desktop.report.flow import Flow
from egolink_desktop.report.lineup import Lineup
from egolink_desktop.report.results import (
    Comparison,
    Effect,
    Result,
    comparison_json,
    effect_json,
    result_json,
)


@dataclass(frozen=True)
class NotCounted:
    """This says how many answers are kept and not scored, for one reason."""

    benchmark: str
    model: str  # empty for people's
    reason: Reason
    count: int

    @property
    def sentence(self) -> Message:
        why = REASONS[self.reason]
        if self.model:
            return Message(
                "{count:,} of {model}’s answers: {why}", count=self.count, model=self.model, why=why
            )
        return Message("{count:,} of people’s answers: {why}", count=self.count, why=why)


@dataclass(frozen=True)
class Scores:
    comparisons: Sequence[Comparison]
    effects: Sequence[Effect]
    results: Sequence[Result]  # each on its own items
    pilots: Sequence[Result]
    flow: Flow
    published: Sequence[Published]
    notes: Sequence[Message]
    not_counted: Sequence[NotCounted]


@dataclass(frozen=True)
class Analysis:
    """An analysis is a study's scores, laid out for a reader."""

    scores: Scores
    lineups: Mapping[Benchmark, Sequence[Lineup]]
    breakdowns: Sequence[Breakdowns]
    disagreements: Sequence[tuple[Comparison, Sequence[Disagreement]]]
    simulated: bool


def scores_json(scores: Scores) -> dict[str, Any]:
    return {
        "comparisons": list(map(comparison_json, scores.comparisons)),
        "condition_effects": list(map(effect_json, scores.effects)),
        "results": list(map(result_json, scores.results)),
        "pilots": list(map(result_json, scores.pilots)),
        "flow": asdict(scores.flow),
        "published": list(map(asdict, scores.published)),
        "notes": list(map(str, scores.notes)),
        "not_counted": [asdict(each) | {"why": str(REASONS[each.reason])} for each in scores.not_counted],
    }


def score_sheet(scores: Scores) -> Sheet:
    """Return one row for each result, each of its groups and each of its further measures."""
    rows: list[list[object]] = []
    for result in scores.results:
        whose = [result.benchmark.name, result.condition, result.who]
        score, key = result.score, result.key_hash[:12]
        for grouping, group in [("overall", {"all": score}), *score.groups.items()]:
            rows += [
                [*whose, grouping, name, each.n, each.score, *each.ci95, key] for name, each in group.items()
            ]
        if these := result.ci95_these_items:
            rows.append([*whose, "interval", "these_items", score.n, score.score, *these, key])
        for name, value in result.measures.items():
            rows.append([*whose, "measure", name, score.n, value, None, None, key])
    columns = ("benchmark", "condition", "who", "grouping", "group", "n", "score", "ci95_low", "ci95_high")
    return Sheet("scores", (*columns, "key_hash"), rows, list(map(str, scores.notes)))
