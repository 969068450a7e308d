"""Sharing items among subjects: even in each benchmark's load, in dimension and in condition."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from egolink_desktop.model.progress import Progress, unwatched, watched
from egolink_desktop.operations.design.sampling import Candidate

_PASSES = 30


@dataclass(eq=False)
class Seat:
    """This is one response that the study wants."""

    candidate: Candidate
    subject: str
    condition: str = ""


@dataclass
class _Hand:
    barred_clips: set[str]
    load: int = 0
    loads: Counter[str] = field(default_factory=Counter)  # by benchmark
    items: set[Candidate] = field(default_factory=set)
    clips: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[str, str]] = field(default_factory=Counter)
    conditions: Counter[tuple[str, str]] = field(default_factory=Counter)


def _kind(candidate: Candidate) -> tuple[str, str]:
    """Return the group of which a subject should have an even share. For tasks that is the clip, which people learn."""
    return candidate.benchmark, candidate.clip if candidate.is_task else candidate.stratum


class Allocation:
    def __init__(
        self, barred_clips: Mapping[str, set[str]], allow_same_clip: bool, chance: random.Random
    ) -> None:
        """Begin with no items. `barred_clips` has every subject, with the clips that they must not meet."""
        self.seats: list[Seat] = []
        self._hands = {subject: _Hand(barred) for subject, barred in barred_clips.items()}
        self._allow_same_clip, self._chance = allow_same_clip, chance
        self._item_conditions: dict[Candidate, Counter[str]] = defaultdict(Counter)

    def already_has(self, seat: Seat) -> None:
        """Take account of a response that was dealt or given before."""
        self._item_conditions[seat.candidate][seat.condition] += 1
        if hand := self._hands.get(seat.subject):
            self._count(seat, 1)
            hand.conditions[seat.candidate.benchmark, seat.condition] += 1

    def fill(self, wanted: Mapping[Candidate, int], progress: Progress = unwatched) -> list[Candidate]:
        """Give each item that many more subjects. Return those for which too few were free."""
        order = self._chance.sample(list(wanted), len(wanted))
        # A clip's questions are dealt together, which keeps loads within one of each other.
        rank = {each.clip: place for place, each in enumerate(order)}
        barred = Counter(clip for hand in self._hands.values() for clip in hand.barred_clips)
        short = []
        for candidate in watched(
            sorted(order, key=lambda each: (each.benchmark, -barred[each.clip], rank[each.clip])), progress
        ):
            kind = _kind(candidate)
            free = [
                (hand.loads[candidate.benchmark], hand.load, hand.kinds[kind], self._chance.random(), subject)
                for subject, hand in self._hands.items()
                if self._may_take(hand, candidate)
            ]
            if len(free) < wanted[candidate]:
                short.append(candidate)
            for *_, subject in heapq.nsmallest(wanted[candidate], free):
                self.seats.append(Seat(candidate, subject))
                self._count(self.seats[-1], 1)
        self._even_out_kinds()
        return short

    def choose_conditions(self, conditions: Mapping[str, Sequence[str]]) -> None:
        """Give out conditions so that each item, each subject and each stratum has them about equally often."""
        overall = Counter[tuple[str, str, str]]()
        by_item: dict[Candidate, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            by_item[seat.candidate].append(seat)
        for candidate, seats in by_item.items():
            benchmark, own = candidate.benchmark, self._item_conditions[candidate]
            for seat in seats:
                held = self._hands[seat.subject].conditions
                ranked = [
                    (
                        own[name],
                        overall[benchmark, candidate.stratum, name],
                        overall[benchmark, "*", name],
                        held[benchmark, name],
                        name,
                    )
                    for name in conditions[benchmark]
                ]
                seat.condition = min(ranked)[-1]
                own[seat.condition] += 1
                held[benchmark, seat.condition] += 1
                overall.update(
                    {(benchmark, candidate.stratum, seat.condition), (benchmark, "*", seat.condition)}
                )
        mixed = [seats for seats in by_item.values() if len({seat.condition for seat in seats}) > 1]
        pairs = [pair for seats in mixed for pair in combinations(seats, 2)]
        for _ in range(_PASSES):
            if not sum(
                self._trade_conditions(*pair) for pair in (*pairs, *self._lone_pairs(by_item.values()))
            ):
                break

    def _lone_pairs(self, items: Iterable[Sequence[Seat]]) -> list[tuple[Seat, Seat]]:
        """Return pairs from different items of a stratum, which can trade too when items lack a condition."""
        strata: dict[tuple[str, str], list[Seat]] = defaultdict(list)
        for seats in items:
            strata[seats[0].candidate.benchmark, seats[0].candidate.stratum] += seats
        return [
            (one, other)
            for seats in strata.values()
            for one, other in zip(seats, self._chance.choices(seats, k=len(seats)), strict=True)
            if one.condition != other.condition
        ]

    def _trade_conditions(self, one: Seat, other: Seat) -> bool:
        benchmark, a, b = one.candidate.benchmark, one.condition, other.condition
        first, second = self._hands[one.subject].conditions, self._hands[other.subject].conditions
        gain = first[benchmark, a] - first[benchmark, b] + second[benchmark, b] - second[benchmark, a] - 2
        mine, theirs = self._item_conditions[one.candidate], self._item_conditions[other.candidate]
        items_stay_even = mine is theirs or (mine[a] > mine[b] and theirs[b] > theirs[a])
        if a == b or first is second or gain <= 0 or not items_stay_even:
            return False
        for seat, held, own, new in ((one, first, mine, b), (other, second, theirs, a)):
            held.update({(benchmark, seat.condition): -1, (benchmark, new): 1})
            own.update({seat.condition: -1, new: 1})
            seat.condition = new
        return True

    def _may_take(self, hand: _Hand, candidate: Candidate, giving_up: str | None = None) -> bool:
        if candidate.clip in hand.barred_clips or candidate in hand.items:
            return False
        return (
            candidate.is_task
            or self._allow_same_clip
            or hand.clips[candidate.clip] == (candidate.clip == giving_up)
        )

    def _count(self, seat: Seat, step: int) -> None:
        hand = self._hands[seat.subject]
        hand.load += step
        hand.loads[seat.candidate.benchmark] += step
        hand.clips[seat.candidate.clip] += step
        hand.kinds[_kind(seat.candidate)] += step
        (hand.items.add if step > 0 else hand.items.discard)(seat.candidate)

    def _even_out_kinds(self) -> None:
        """Swap items between the subjects who have most and least of a kind, while that evens things out."""
        held: dict[str, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            held[seat.subject].append(seat)
        kinds = list(dict.fromkeys(_kind(seat.candidate) for seat in self.seats))
        while sum(self._swap_for(kind, held) for kind in kinds):
            pass

    def _swap_for(self, kind: tuple[str, str], held: dict[str, list[Seat]]) -> bool:
        ranked = sorted(self._hands, key=lambda subject: self._hands[subject].kinds[kind])
        for rich in reversed(ranked):
            for poor in ranked:
                giver, taker = self._hands[rich], self._hands[poor]
                if giver.kinds[kind] - taker.kinds[kind] < 2:
                    break
                back = [
                    seat
                    for seat in held[poor]
                    if taker.kinds[other := _kind(seat.candidate)] > giver.kinds[other]
                    and other[0] == kind[0]
                ]
                pairs = ((one, two) for one in held[rich] if _kind(one.candidate) == kind for two in back)
                for one, two in pairs:
                    if self._may_take(taker, one.candidate, two.candidate.clip) and self._may_take(
                        giver, two.candidate, one.candidate.clip
                    ):
                        for seat, subject in ((one, poor), (two, rich)):
                            self._count(seat, -1)
                            held[seat.subject].remove(seat)
                            seat.subject = subject
                            self._count(seat, 1)
                            held[subject].append(seat)
                        return True
        return False
