"""This module measures differences paired by item: between people and a model, and between two conditions."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from egolink_desktop.metrics.agreement import Undefined
from egolink_desktop.metrics.intervals import Observation, Sample
from egolink_desktop.model.errors import Message

_APART = Message("undefined: they have no item in common")


@dataclass(frozen=True)
class Difference:
    """This is `people` minus `model`, over `n` of people's responses to `items` items.

    `ci95` is None for one subject on one source video, where there is no variance to estimate.
    `too_few` is as in `Score`.
    """

    n: int
    items: int
    people: float
    model: float
    difference: float
    ci95: tuple[float, float] | None
    too_few: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Contrast:
    """This is the mean over `items` items of people's rate in one condition, `first`, minus that in another."""

    items: int
    first: float
    second: float
    difference: float
    ci95: tuple[float, float] | None
    too_few: bool


def successes_by_item(observations: Iterable[Observation]) -> dict[str, list[bool]]:
    by_item = defaultdict(list)
    for each in observations:
        by_item[each.item].append(each.success)
    return dict(by_item)


def _around(mean: float, sample: Sample, errors: Sequence[float]) -> tuple[float, float] | None:
    import numpy as np

    if (clustered := sample.variance(np.array(errors))) is None:
        return None
    reach = clustered[1] * math.sqrt(clustered[0])
    return mean - reach, mean + reach


def paired_difference(people: Sequence[Observation], model: Sequence[Observation]) -> Difference:
    """Pair each of people's responses with the model's on the same item (its mean, if it has several).

    The interval is clustered as in `interval`. Raises `Undefined` when they have no item in common.
    """
    rates = {item: fmean(own) for item, own in successes_by_item(model).items()}
    shared = [each for each in people if each.item in rates]
    if not shared:
        raise Undefined(_APART)
    sample, differences = Sample.of(shared), [each.success - rates[each.item] for each in shared]
    mean = fmean(differences)
    ci95 = _around(mean, sample, [(each - mean) / len(shared) for each in differences])
    items, model_rate = len({each.item for each in shared}), fmean(rates[each.item] for each in shared)
    return Difference(len(shared), items, sample.mean, model_rate, mean, ci95, sample.too_few)


def pooled_difference(people: Sequence[Observation], model: Sequence[Observation], items: int) -> Difference:
    """Return the difference in a score such as F1, where the two have other observations of the same clips.

    Each of the model's names the subject whose work it stands beside, so the clusters do the pairing.
    """
    theirs, own = Sample.of(people), Sample.of(model)
    errors = [(each.success - theirs.mean) / len(people) for each in people]
    errors += [(own.mean - each.success) / len(model) for each in model]
    mean = theirs.mean - own.mean
    ci95 = _around(mean, Sample.of([*people, *model]), errors)
    return Difference(len(people), items, theirs.mean, own.mean, mean, ci95, theirs.too_few)


def contrast(first: Sequence[Observation], second: Sequence[Observation]) -> Contrast:
    """Compare two conditions on the items taken in both, each counted once. Raises `Undefined` if none was."""
    sides = [successes_by_item(first), successes_by_item(second)]
    if not (shared := sides[0].keys() & sides[1].keys()):
        raise Undefined(_APART)
    rates = [fmean(fmean(side[item]) for item in shared) for side in sides]
    kept = [[each for each in side if each.item in shared] for side in (first, second)]
    errors = [
        sign * (each.success - rate) / (len(side[each.item]) * len(shared))
        for sign, rate, side, own in zip((1, -1), rates, sides, kept, strict=True)
        for each in own
    ]
    mean = rates[0] - rates[1]
    ci95 = _around(mean, Sample.of(kept[0] + kept[1]), errors)
    return Contrast(len(shared), rates[0], rates[1], mean, ci95, any(Sample.of(own).too_few for own in kept))
