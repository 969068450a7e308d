"""Many judged items as one score."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from egolink_desktop.metrics._interval import Observation, interval
from egolink_desktop.metrics._tasks import Verdict


@dataclass(frozen=True)
class Score:
    """A success rate from 0 to 1 over `n` observations. `groups["dimension"]["emotion"]` is a `Score` too."""

    n: int
    score: float
    ci95: tuple[float, float]
    groups: Mapping[str, Mapping[str, "Score"]]


def _score(observations: Sequence[Observation], groups: Mapping[str, Mapping[str, Score]]) -> Score:
    ci95 = interval(observations)
    return Score(len(observations), fmean(each.success for each in observations), ci95, groups)


def summarize(observations: Sequence[Observation]) -> Score:
    """The mean over individual observations, overall and by group. Raises `ValueError` if there are none."""
    members: dict[str, dict[str, list[Observation]]] = defaultdict(lambda: defaultdict(list))
    for observation in observations:
        for grouping, group in observation.groups.items():
            members[grouping][group].append(observation)
    groups = {
        grouping: {group: _score(by_group[group], {}) for group in sorted(by_group)}
        for grouping, by_group in members.items()
    }
    return _score(observations, groups)


def episode_measures(
    verdicts: Sequence[Verdict], turns: Sequence[int], calls: Sequence[int]
) -> dict[str, float]:
    """Track 2's measures besides joint success, from each episode's verdict, turns and number of calls.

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
