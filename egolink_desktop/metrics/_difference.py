"""People beside a model, on the items that both answered."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from egolink_desktop.metrics._agreement import Undefined
from egolink_desktop.metrics._interval import Observation, clustered_variance
from egolink_desktop.model.errors import Message


@dataclass(frozen=True)
class Difference:
    """`people` minus `model`, over `n` of people's responses to `items` items.

    `ci95` is None for one subject on one source video, where there is no variance to estimate.
    """

    n: int
    items: int
    people: float
    model: float
    difference: float
    ci95: tuple[float, float] | None


def paired_difference(people: Sequence[Observation], model: Sequence[Observation]) -> Difference:
    """Pairs each of people's responses with the model's on the same item (its mean, if it has several).

    The interval is clustered as in `interval`. Raises `Undefined` when they have no item in common.
    """
    by_item = defaultdict(list)
    for each in model:
        by_item[each.item].append(each.success)
    shared = [each for each in people if each.item in by_item]
    if not shared:
        raise Undefined(Message("undefined: they have no item in common"))
    theirs = [fmean(by_item[each.item]) for each in shared]
    differences = [each.success - other for each, other in zip(shared, theirs, strict=True)]
    mean, ci95 = fmean(differences), None
    if clustered := clustered_variance(differences, shared):
        variance, t = clustered
        ci95 = (mean - t * math.sqrt(variance), mean + t * math.sqrt(variance))
    items = len({each.item for each in shared})
    return Difference(len(shared), items, fmean(each.success for each in shared), fmean(theirs), mean, ci95)
