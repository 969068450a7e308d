"""This module computes a 95% interval that allows for both people and clips being sampled."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from numpy.typing import NDArray

_UPPER_TAIL = 0.975
_ENOUGH = 3  # subjects, and source videos, for an interval that is worth printing
_ROUNDING = 1e-24  # a smaller variance is zero


@dataclass(frozen=True)
class Observation:
    """This is one response or episode, already judged.

    `source` is the video that the item's clip was cut from. `subject` is left empty for a model.
    `groups` places it in each grouping, as in `{"dimension": "emotion"}`.
    """

    item: str
    success: bool
    source: str
    subject: str = ""
    groups: Mapping[str, str] = field(default_factory=dict)


def _numbered(names: Iterable[str]) -> "NDArray[Any]":
    import numpy as np  # it is slow to import, and the window starts without it

    known: dict[str, int] = {}
    return np.array([known.setdefault(name, len(known)) for name in names])


def _squared_sums(errors: "NDArray[Any]", clusters: "NDArray[Any]") -> float:
    import numpy as np

    return math.fsum((np.bincount(clusters, errors) ** 2).tolist())


@dataclass(frozen=True)
class Sample:
    """A sample holds observations as columns: their successes, and the numbers of their subjects and videos."""

    values: "NDArray[Any]"
    subjects: "NDArray[Any]"
    sources: "NDArray[Any]"
    is_of_people: bool

    @classmethod
    def of(cls, observations: Sequence[Observation]) -> Self:
        successes, subjects = [each.success for each in observations], [each.subject for each in observations]
        return cls.of_columns(successes, subjects, (each.source for each in observations))

    @classmethod
    def of_columns(cls, successes: Sequence[bool], subjects: Sequence[str], sources: Iterable[str]) -> Self:
        import numpy as np

        if not successes:
            raise ValueError("an interval needs at least one observation")
        return cls(np.array(successes, float), _numbered(subjects), _numbered(sources), bool(subjects[0]))

    def part(self, places: Sequence[int]) -> "Sample":
        import numpy as np

        at = np.array(places)
        return Sample(self.values[at], self.subjects[at], self.sources[at], self.is_of_people)

    @cached_property
    def mean(self) -> float:
        return float(self.values.sum()) / len(self.values)

    @property
    def too_few(self) -> bool:
        import numpy as np

        clusters = (self.sources, self.subjects) if self.is_of_people else (self.sources,)
        return any(np.count_nonzero(np.bincount(each)) < _ENOUGH for each in clusters)

    def variance(self, errors: "NDArray[Any]", *, fixed_items: bool = False) -> tuple[float, float] | None:
        """Return the variance of a mean with these residuals and its Student's t, or None without clusters."""
        import numpy as np
        from scipy.special import stdtrit

        # The sum goes from the least up, so that the last digit does not depend on people's codes or order.
        order = errors.argsort()
        errors, subjects, sources = errors[order], self.subjects[order], self.sources[order]
        subject_count, per_source = np.count_nonzero(np.bincount(subjects)), np.bincount(sources)
        variances, units = list[float](), list[float]()
        if subject_count > 1:
            variances.append(_squared_sums(errors, subjects) * subject_count / (subject_count - 1))
            units.append(float(subject_count))
        if (source_count := np.count_nonzero(per_source)) > 1 and not fixed_items:
            variances.append(_squared_sums(errors, sources) * source_count / (source_count - 1))
            units.append(len(errors) ** 2 / int((per_source**2).sum()))
        if not variances:
            return None
        if len(variances) == 2:
            cells = np.unique(subjects * len(per_source) + sources, return_inverse=True)[1]
            variances.append(sum(variances) - _squared_sums(errors, cells))
        largest = float(max(variances))
        return largest if largest > _ROUNDING else 0.0, float(stdtrit(max(1.0, min(units) - 1), _UPPER_TAIL))

    def interval(self, *, fixed_items: bool = False, answers: int | None = None) -> tuple[float, float]:
        """Return the 95% interval. `answers` is how many separate ones there are, where some are repeated."""
        p, n = self.mean, answers or len(self.values)
        clustered = self.variance((self.values - p) / len(self.values), fixed_items=fixed_items)
        if clustered is None:
            return _wilson(p, n, NormalDist().inv_cdf(_UPPER_TAIL))
        variance, t = clustered
        return _wilson(p, min(n, p * (1 - p) / variance) if variance > 0 else n, t)


def _wilson(p: float, n: float, critical: float) -> tuple[float, float]:
    spread = critical * critical / n
    centre = (p + spread / 2) / (1 + spread)
    half = critical * math.sqrt(p * (1 - p) / n + spread / (4 * n)) / (1 + spread)
    return (0.0 if p == 0 else centre - half, 1.0 if p == 1 else centre + half)


def interval(observations: Sequence[Observation], *, fixed_items: bool = False) -> tuple[float, float]:
    """Return the 95% interval of the success rate, clustered by subject and by source video.

    With `fixed_items` it is the interval for just these items, clustered by subject alone.
    Raises `ValueError` when there are no observations.
    """
    return Sample.of(observations).interval(fixed_items=fixed_items)
