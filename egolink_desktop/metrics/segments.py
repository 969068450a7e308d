"""This module scores emotion localization, by matching segments one to one by their overlap in time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from math import fsum
from statistics import median
from typing import TypeVar

from egolink_desktop.model.segments import Segment

# E3's times are whole seconds and half of its segments last one, so a perfect annotator often misses 0.7.
HEADLINE_IOU = 0.3
THRESHOLDS = (HEADLINE_IOU, 0.5, 0.7)
_ROUNDING = 1e-9
_A = TypeVar("_A")
_B = TypeVar("_B")
Pair = tuple[Segment, Segment]


def overlap(one: Segment, other: Segment) -> float:
    return max(0.0, min(one.end, other.end) - max(one.start, other.start))


def iou(one: Segment, other: Segment) -> float:
    span = max(one.end, other.end) - min(one.start, other.start)
    return overlap(one, other) / span if span else 1.0


def best_pairs(
    left: Sequence[_A], right: Sequence[_B], worth: Callable[[_A, _B], float]
) -> list[tuple[_A, _B]]:
    """Return the one-to-one pairing of greatest total worth, without its worthless pairs."""
    if not left or not right:
        return []
    table = [[worth(a, b) for b in right] for a in left]
    if min(len(left), len(right)) == 1:
        cells = [(row, column) for row in range(len(left)) for column in range(len(right))]
        chosen = [max(cells, key=lambda cell: table[cell[0]][cell[1]])]
    else:
        from scipy.optimize import linear_sum_assignment

        chosen = list(zip(*linear_sum_assignment(table, maximize=True), strict=True))
    return [(left[row], right[column]) for row, column in chosen if table[row][column] > 0]


def _by_clip_and_emotion(segment: Segment) -> Hashable:
    return segment.clip, segment.emotion


@dataclass
class Matching:
    """A matching holds two sets of segments, paired at each IoU threshold and, under 0, by any overlap."""

    given: list[Segment] = field(default_factory=list)
    reference: list[Segment] = field(default_factory=list)
    pairs: dict[float, list[Pair]] = field(default_factory=lambda: {each: [] for each in (0.0, *THRESHOLDS)})

    def add(
        self,
        given: Iterable[Segment],
        reference: Iterable[Segment],
        kind: Callable[[Segment], Hashable] = _by_clip_and_emotion,
    ) -> "Matching":
        """Add and pair segments. Only those of one `kind` pair, and at a threshold as many as can."""
        groups: dict[Hashable, tuple[list[Segment], list[Segment]]] = defaultdict(lambda: ([], []))
        for side, (segments, kept) in enumerate(((given, self.given), (reference, self.reference))):
            for segment in segments:
                groups[kind(segment)][side].append(segment)
                kept.append(segment)
        for left, right in groups.values():
            if loose := best_pairs(left, right, iou):
                self.pairs[0.0] += loose
                for threshold in THRESHOLDS:
                    self.pairs[threshold] += _pairs_at(left, right, threshold)
        return self

    def extend(self, other: "Matching", emotion: str | None = None) -> None:
        self.given += [each for each in other.given if emotion in (None, each.emotion)]
        self.reference += [each for each in other.reference if emotion in (None, each.emotion)]
        for threshold, pairs in other.pairs.items():
            self.pairs[threshold] += [pair for pair in pairs if emotion in (None, pair[0].emotion)]

    def measures(self) -> dict[str, float]:
        """Return the measures that are defined."""
        total, loose = len(self.given) + len(self.reference), self.pairs[0.0]
        found = {f"f1_at_{each}": 2 * len(self.pairs[each]) / total for each in THRESHOLDS if total}
        if self.reference:
            found["mean_iou"] = fsum(iou(*pair) for pair in loose) / len(self.reference)
        if loose:
            found["start_error"] = median(abs(one.start - other.start) for one, other in loose)
            found["end_error"] = median(abs(one.end - other.end) for one, other in loose)
        return found


def _pairs_at(left: Sequence[Segment], right: Sequence[Segment], threshold: float) -> list[Pair]:
    def worth(one: Segment, other: Segment) -> float:
        share = iou(one, other)
        return len(left) + share if share >= threshold - _ROUNDING else 0

    return best_pairs(left, right, worth)


def segment_measures(given: Iterable[Segment], reference: Iterable[Segment]) -> dict[str, float]:
    """Score segments against a reference. Two can match if clip and emotion are the same.

    The keys are `f1_at_0.3`, `f1_at_0.5`, `f1_at_0.7`, `mean_iou` (over the reference's segments, with 0 for
    one that was missed) and the median `start_error` and `end_error` in seconds. An undefined one is absent.
    """
    return Matching().add(given, reference).measures()
