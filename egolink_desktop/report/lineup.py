"""This module lines up the people and models who took the same items. Every table and chart is drawn from these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from egolink_desktop.metrics import Score
from egolink_desktop.metrics.questions import DIMENSIONS
from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.errors import Message
from egolink_desktop.model.names import group_name
from egolink_desktop.report.results import Comparison, Result, same_items

CHANCE = "chance"


@dataclass(frozen=True)
class Entrant:
    """An entrant is one row of a lineup: people, chance or a model."""

    kind: Literal["people", "chance", "model"]
    name: Message
    score: Score
    comparison: Comparison | None = None

    def in_group(self, grouping: str, group: str | None) -> Score | None:
        """Return the score in a group, or the overall score for None."""
        return self.score if group is None else self.score.groups.get(grouping, {}).get(group)


@dataclass(frozen=True)
class Lineup:
    """A lineup has entrants on the same items. It `leads` if those are the items of its benchmark's first lineup."""

    benchmark: Benchmark
    items: int
    entrants: Sequence[Entrant]
    people: Result | None
    leads: bool
    setting: Message | None = None  # the condition that they have in common

    @property
    def comparisons(self) -> list[Comparison]:
        return [each.comparison for each in self.entrants if each.comparison]

    @property
    def heading(self) -> Message:
        if self.comparisons:
            items = same_items(self.items, self.benchmark)
        elif self.benchmark.kind == "segment":
            items = (
                Message("one segment") if self.items == 1 else Message("{count:,} segments", count=self.items)
            )
        else:
            items = Message("one item") if self.items == 1 else Message("{count:,} items", count=self.items)
        if self.setting:
            heading = Message("{condition}, on {items}", condition=self.setting, items=items)
        elif self.leads:
            heading = Message("On {items}", items=items)
        else:
            heading = Message("On {items} of their own", items=items)
        return heading if self.leads else Message("{heading}: not comparable with the above", heading=heading)

    @property
    def groupings(self) -> list[str]:
        """Return the groupings, with those that papers print first."""
        present = dict.fromkeys(name for each in self.entrants for name in each.score.groups)
        usual = [name for name in self.benchmark.groupings if name in present]
        return [*usual, *sorted(present.keys() - set(usual))]

    def groups(self, grouping: str) -> list[str]:
        return ordered({group for each in self.entrants for group in each.score.groups.get(grouping, ())})

    def best(self, grouping: str, group: str | None) -> list[Entrant]:
        """Return those with the highest score as printed. Nobody is best alone, and chance does not compete."""
        rivals = [
            (round(score.score, 3), each)
            for each in self.entrants
            if each.kind != CHANCE and (score := each.in_group(grouping, group))
        ]
        if len(rivals) < 2 or not self.leads:
            return []
        return [each for score, each in rivals if score == max(score for score, _ in rivals)]


def ordered(groups: Iterable[str]) -> list[str]:
    known = {name: place for place, name in enumerate((*DIMENSIONS[:-1], "easy", "medium", "hard"))}
    return sorted(groups, key=lambda name: (name == "other", known.get(name.lower(), len(known)), name))


def printed_columns(lineups: Sequence[Lineup]) -> tuple[str, list[str]]:
    """Return a benchmark's usual grouping and its groups, but no lone group, which repeats the overall score."""
    grouping = next(iter(lineups[0].groupings), "")
    groups = ordered({group for each in lineups for group in each.groups(grouping)})
    return grouping, groups if len(groups) > 1 else []


def column_title(group: str | None) -> Message:
    return Message("Overall") if group is None else group_name(group)


def measure_of(benchmark: Benchmark) -> Message:
    return {
        "question": Message("Accuracy"),
        "task": Message("Joint success"),
        "segment": Message("F1 at IoU 0.3"),
    }[benchmark.kind]
