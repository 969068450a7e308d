"""This module gathers the agreement between annotators, clip by clip."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

from egolink_desktop.metrics.agreement import or_why_not, weighted_alpha
from egolink_desktop.metrics.consensus import NO_EMOTION, Marks, clusters, stretches
from egolink_desktop.metrics.segments import THRESHOLDS, Matching
from egolink_desktop.model.errors import Message
from egolink_desktop.model.segments import ClipNotes

_INSTANTS_PER_SECOND = 10
_MATCHED = (*(f"f1_at_{each}" for each in THRESHOLDS), "start_error", "end_error")
Statistics = dict[str, float | Message]


def _present(*ratings: object) -> tuple[object, ...]:
    return tuple(rating for rating in ratings if rating is not None)


@dataclass
class Tally:
    """A tally holds the counts from which agreement is computed. People must already have their shared names."""

    clips: int = 0
    instants: dict[tuple[frozenset[str], ...], float] = field(default_factory=lambda: defaultdict(float))
    degrees: Counter[tuple[object, ...]] = field(default_factory=Counter)
    sentiments: Counter[tuple[object, ...]] = field(default_factory=Counter)
    first_person: Counter[tuple[object, ...]] = field(default_factory=Counter)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    matching: Matching = field(default_factory=Matching)

    def add(self, marks: Marks, notes: Mapping[str, ClipNotes], length: float) -> Matching:
        """Count one clip, and return its own matching."""
        self.clips += 1
        for start, end, seen in stretches(marks, length):
            self.instants[seen] += (end - start) * _INSTANTS_PER_SECOND
        for cluster in clusters(marks):
            self.degrees[_present(*(each.degree for each in cluster))] += 1
            said = [each.emotion for each in cluster] + [NO_EMOTION] * (len(marks) - len(cluster))
            for one, other in combinations(said, 2):
                if (one, other) != (NO_EMOTION, NO_EMOTION):
                    self.confusion.update({(one, other), (other, one)})
        self.sentiments[_present(*(notes[annotator].sentiment for annotator in marks))] += 1
        self.first_person[_present(*(notes[annotator].first_person for annotator in marks))] += 1
        own = Matching()
        for first, second in combinations(marks.values(), 2):
            own.add(first, second, lambda segment: (segment.person, segment.emotion))
        self.matching.extend(own)
        return own

    def statistics(self) -> Statistics:
        return {
            "alpha_emotion": or_why_not(lambda: weighted_alpha(self.instants)),
            "alpha_degree": or_why_not(lambda: weighted_alpha(self.degrees, "ordinal")),
            "alpha_sentiment": or_why_not(lambda: weighted_alpha(self.sentiments, "ordinal")),
            "alpha_first_person": or_why_not(lambda: weighted_alpha(self.first_person)),
        } | _matched(self.matching)

    def statistics_of(self, emotion: str) -> Statistics:
        """Return the agreement on whether this one emotion is there or not."""
        presence: dict[tuple[bool, ...], float] = defaultdict(float)
        for seen, weight in self.instants.items():
            presence[tuple(emotion in each for each in seen)] += weight
        matching = Matching()
        matching.extend(self.matching, emotion)
        return {"alpha_emotion": or_why_not(lambda: weighted_alpha(presence))} | _matched(matching)


def _matched(matching: Matching) -> Statistics:
    measures = matching.measures()
    if not measures:
        return dict.fromkeys(_MATCHED, Message("undefined: there are no segments"))
    return {name: measures.get(name, Message("undefined: no two segments match")) for name in _MATCHED}
