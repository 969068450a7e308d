"""A 95% interval that allows for both people and clips being sampled."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

_UPPER_TAIL = 0.975


@dataclass(frozen=True)
class Observation:
    """One response or episode, already judged.

    `source` is the video that the item's clip was cut from. `subject` is left empty for a model.
    `groups` places it in each grouping, as in `{"dimension": "emotion"}`.
    """

    item: str
    success: bool
    source: str
    subject: str = ""
    groups: Mapping[str, str] = field(default_factory=dict)


def _squared_sums(errors: Sequence[float], groups: Iterable[Hashable]) -> tuple[float, int]:
    sums: dict[Hashable, float] = defaultdict(float)
    for error, group in zip(errors, groups, strict=True):
        sums[group] += error
    return sum(total * total for total in sums.values()), len(sums)


def _variance_by(errors: Sequence[float], groups: Iterable[Hashable]) -> float:
    squares, count = _squared_sums(errors, groups)
    return squares * count / (count - 1)


def clustered_variance(
    values: Sequence[float], observations: Sequence[Observation], *, fixed_items: bool = False
) -> tuple[float, float] | None:
    """The variance of the values' mean and its Student's t; None when there is nothing to cluster by."""
    n = len(values)
    mean = sum(values) / n
    errors = [(value - mean) / n for value in values]
    subjects = [each.subject for each in observations]
    sources = [each.source for each in observations]
    subject_count, per_source = len(set(subjects)), Counter(sources)
    variances, units = [], []
    if subject_count > 1:
        variances.append(_variance_by(errors, subjects))
        units.append(float(subject_count))
    if len(per_source) > 1 and not fixed_items:
        variances.append(_variance_by(errors, sources))
        units.append(1 / sum((count / n) ** 2 for count in per_source.values()))
    if not variances:
        return None
    if len(variances) == 2:
        variances.append(sum(variances) - _squared_sums(errors, zip(subjects, sources, strict=True))[0])
    from scipy.special import stdtrit  # slow to import, and the window starts without it

    return max(variances), float(stdtrit(max(1.0, min(units) - 1), _UPPER_TAIL))


def _wilson(p: float, n: float, critical: float) -> tuple[float, float]:
    spread = critical * critical / n
    centre = (p + spread / 2) / (1 + spread)
    half = critical * math.sqrt(p * (1 - p) / n + spread / (4 * n)) / (1 + spread)
    return (0.0 if p == 0 else centre - half, 1.0 if p == 1 else centre + half)


def interval(observations: Sequence[Observation], *, fixed_items: bool = False) -> tuple[float, float]:
    """The 95% interval of the success rate, clustered by subject and by source video.

    With `fixed_items` it is the interval for just these items, clustered by subject alone.
    Raises `ValueError` when there are no observations.
    """
    if not observations:
        raise ValueError("an interval needs at least one observation")
    values = [float(each.success) for each in observations]
    n = len(values)
    p = sum(values) / n
    clustered = clustered_variance(values, observations, fixed_items=fixed_items)
    if clustered is None:
        return _wilson(p, n, NormalDist().inv_cdf(_UPPER_TAIL))
    variance, t = clustered
    return _wilson(p, min(n, p * (1 - p) / variance) if variance > 0 else n, t)
