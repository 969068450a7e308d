"""This module measures chance-corrected agreement between raters."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import permutations
from typing import Any, Literal

from egolink_desktop.model.errors import Message

Level = Literal["nominal", "ordinal", "interval", "ratio"]


class Undefined(ValueError):
    """A statistic has no value for these data. The text says why."""

    def __init__(self, reason: Message) -> None:
        super().__init__(str(reason))
        self._reason = reason


_UNPAIRED = Message("undefined: nothing was rated by two people")
_UNVARIED = Message("undefined: every rating is the same, so chance alone would agree")


def or_why_not(compute: Callable[[], float]) -> float | Message:
    try:
        return compute()
    except Undefined as error:
        return error._reason


def _distance(level: Level, totals: Mapping[Any, float]) -> Callable[[Any, Any], float]:
    if level == "nominal":
        return lambda a, b: a != b
    if level == "interval":
        return lambda a, b: (a - b) ** 2
    if level == "ratio":
        return lambda a, b: ((a - b) / (a + b)) ** 2 if a != b else 0
    if level != "ordinal":
        raise ValueError(f"unknown level {level!r}")
    midrank, below = {}, 0.0
    for value in sorted(totals):
        midrank[value] = below + totals[value] / 2
        below += totals[value]
    return lambda a, b: (midrank[a] - midrank[b]) ** 2


def weighted_alpha(units: Mapping[tuple[Any, ...], float], level: Level = "nominal") -> float:
    """Return alpha from each pattern of ratings and how many units have it."""
    coincidences: dict[tuple[Any, Any], float] = defaultdict(float)
    for ratings, weight in units.items():
        for pair in permutations(ratings, 2):
            coincidences[pair] += weight / (len(ratings) - 1)
    totals: dict[Any, float] = defaultdict(float)
    for (value, _), count in coincidences.items():
        totals[value] += count
    if not totals:
        raise Undefined(_UNPAIRED)
    distance = _distance(level, totals)
    expected = sum(totals[a] * totals[b] * distance(a, b) for a, b in permutations(totals, 2))
    if not expected:
        raise Undefined(_UNVARIED)
    observed = sum(count * distance(*pair) for pair, count in coincidences.items())
    return 1 - (sum(totals.values()) - 1) * observed / expected


def krippendorff_alpha(units: Iterable[Sequence[Hashable]], level: Level = "nominal") -> float:
    """Return alpha over units, each the ratings of one thing with None for a missing one. Raises `Undefined`."""
    return weighted_alpha(Counter(tuple(r for r in unit if r is not None) for unit in units), level)


def fleiss_kappa(units: Iterable[Sequence[Hashable]]) -> float:
    """Return kappa over units as in `krippendorff_alpha`, all with equally many ratings. Raises `Undefined`."""
    counts = [Counter(rating for rating in unit if rating is not None) for unit in units]
    counts = [count for count in counts if count.total() > 1]
    sizes = {count.total() for count in counts}
    if not sizes:
        raise Undefined(_UNPAIRED)
    if len(sizes) > 1:
        raise Undefined(Message("undefined: it needs the same number of raters on every item"))
    raters = sizes.pop()
    totals = Counter(rating for count in counts for rating in count.elements())
    if len(totals) == 1:
        raise Undefined(_UNVARIED)
    agreeing = sum(n * (n - 1) for count in counts for n in count.values())
    observed = agreeing / (len(counts) * raters * (raters - 1))
    chance = sum((n / totals.total()) ** 2 for n in totals.values())
    return (observed - chance) / (1 - chance)
