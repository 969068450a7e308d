"""This module summarizes many judged items as one score."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from egolink_desktop.metrics.intervals import Observation, Sample
from egolink_desktop.metrics.tasks import Verdict


@dataclass(frozen=True)
class Score:
    """A score is a success rate from 0 to 1 over `n` observations. `groups["dimension"]["emotion"]` is a `Score` too.

    `too_few` says that it rests on under three subjects or source videos, so that `ci95` tells little.
    """

    n: int
    score: float
    ci95: tuple[float, float]
    groups: Mapping[str, Mapping[str, "Score"]]
    too_few: bool = field(default=False, compare=False)


def score_of(sample: Sample, answers: int | None = None) -> Score:
    return Score(len(sample.values), sample.mean, sample.interval(answers=answers), {}, sample.too_few)


def by_group(observations: Sequence[Observation], score: Callable[[Sequence[int]], Score]) -> Score:
    """Return the overall score with each group's. `score` is given the places of the observations in each."""
    members: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, observation in enumerate(observations):
        for grouping, group in observation.groups.items():
            members[grouping][group].append(place)
    groups = {
        grouping: {group: score(own[group]) for group in sorted(own)} for grouping, own in members.items()
    }
    return replace(score(range(len(observations))), groups=groups)


def summarize(observations: Sequence[Observation]) -> Score:
    """Return the mean of the observations, overall and by group. Raises `ValueError` if there are none."""
    sample = Sample.of(observations)
    return by_group(observations, lambda places: score_of(sample.part(places)))


def summarize_beside(people: Sequence[Observation], model: Mapping[str, Observation]) -> Score:
    """Return a model's score with each item weighted as often as people took it. `n` counts its answers."""
    mirrored = [model[each.item] for each in people]
    sample = Sample.of(mirrored)

    def score(places: Sequence[int]) -> Score:
        answers = len({mirrored[place].item for place in places})
        return replace(score_of(sample.part(places), answers), n=answers)

    return by_group(mirrored, score)


def episode_measures(
    verdicts: Sequence[Verdict], turns: Sequence[int], calls: Sequence[int]
) -> dict[str, float]:
    """Return Track 2's measures besides joint success, from each episode's verdict, turns and calls.

    The keys are `tool_success`, `state_success`, `call_accuracy` (matched over key calls, pooled),
    `mean_call_accuracy` (the mean over episodes), `mean_turns` and `mean_calls`.
    """
    expected = sum(verdict.expected_calls for verdict in verdicts)
    return {
        "tool_success": fmean(verdict.tool_success for verdict in verdicts),
        "state_success": fmean(verdict.state_success for verdict in verdicts),
        "call_accuracy": sum(verdict.matched_calls for verdict in verdicts) / max(1, expected),
        "mean_call_accuracy": fmean(each.matched_calls / max(1, each.expected_calls) for each in verdicts),
        "mean_turns": fmean(turns),
        "mean_calls": fmean(calls),
    }
