"""Sharing items among subjects: even in each benchmark's load, in dimension and in condition."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from egolink_desktop.design.sampling import Candidate
from egolink_desktop.model.progress import Progress, unwatched, watched

_PASSES = 30


@dataclass(eq=False)
class Slot:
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
        self.slots: list[Slot] = []
        self._hands = {subject: _Hand(barred) for subject, barred in barred_clips.items()}
        self._allow_same_clip, self._chance = allow_same_clip, chance
        self._item_conditions: dict[Candidate, Counter[str]] = defaultdict(Counter)

    def already_has(self, slot: Slot) -> None:
        """Take account of a response that was assigned or given before."""
        self._item_conditions[slot.candidate][slot.condition] += 1
        if hand := self._hands.get(slot.subject):
            self._count(slot, 1)
            hand.conditions[slot.candidate.benchmark, slot.condition] += 1

    def fill(self, wanted: Mapping[Candidate, int], progress: Progress = unwatched) -> list[Candidate]:
        """Give each item that many more subjects. Return those for which too few were free."""
        order = self._chance.sample(list(wanted), len(wanted))
        # A clip's questions are assigned together, which keeps loads within one of each other.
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
                self.slots.append(Slot(candidate, subject))
                self._count(self.slots[-1], 1)
        self._even_out_kinds()
        return short

    def choose_conditions(self, conditions: Mapping[str, Sequence[str]]) -> None:
        """Give out conditions so that each item, each subject and each stratum has them about equally often."""
        overall = Counter[tuple[str, str, str]]()
        by_item: dict[Candidate, list[Slot]] = defaultdict(list)
        for slot in self.slots:
            by_item[slot.candidate].append(slot)
        for candidate, slots in by_item.items():
            benchmark, own = candidate.benchmark, self._item_conditions[candidate]
            for slot in slots:
                held = self._hands[slot.subject].conditions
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
                slot.condition = min(ranked)[-1]
                own[slot.condition] += 1
                held[benchmark, slot.condition] += 1
                overall.update(
                    {(benchmark, candidate.stratum, slot.condition), (benchmark, "*", slot.condition)}
                )
        mixed = [slots for slots in by_item.values() if len({slot.condition for slot in slots}) > 1]
        pairs = [pair for slots in mixed for pair in combinations(slots, 2)]
        for _ in range(_PASSES):
            if not sum(
                self._trade_conditions(*pair) for pair in (*pairs, *self._lone_pairs(by_item.values()))
            ):
                break

    def _lone_pairs(self, items: Iterable[Sequence[Slot]]) -> list[tuple[Slot, Slot]]:
        """Return pairs from different items of a stratum, which can trade too when items lack a condition."""
        strata: dict[tuple[str, str], list[Slot]] = defaultdict(list)
        for slots in items:
            strata[slots[0].candidate.benchmark, slots[0].candidate.stratum] += slots
        return [
            (one, other)
            for slots in strata.values()
            for one, other in zip(slots, self._chance.choices(slots, k=len(slots)), strict=True)
            if one.condition != other.condition
        ]

    def _trade_conditions(self, one: Slot, other: Slot) -> bool:
        benchmark, a, b = one.candidate.benchmark, one.condition, other.condition
        first, second = self._hands[one.subject].conditions, self._hands[other.subject].conditions
        gain = first[benchmark, a] - first[benchmark, b] + second[benchmark, b] - second[benchmark, a] - 2
        mine, theirs = self._item_conditions[one.candidate], self._item_conditions[other.candidate]
        items_stay_even = mine is theirs or (mine[a] > mine[b] and theirs[b] > theirs[a])
        if a == b or first is second or gain <= 0 or not items_stay_even:
            return False
        for slot, held, own, new in ((one, first, mine, b), (other, second, theirs, a)):
            held.update({(benchmark, slot.condition): -1, (benchmark, new): 1})
            own.update({slot.condition: -1, new: 1})
            slot.condition = new
        return True

    def _may_take(self, hand: _Hand, candidate: Candidate, giving_up: str | None = None) -> bool:
        if candidate.clip in hand.barred_clips or candidate in hand.items:
            return False
        return (
            candidate.is_task
            or self._allow_same_clip
            or hand.clips[candidate.clip] == (candidate.clip == giving_up)
        )

    def _count(self, slot: Slot, step: int) -> None:
        hand = self._hands[slot.subject]
        hand.load += step
        hand.loads[slot.candidate.benchmark] += step
        hand.clips[slot.candidate.clip] += step
        hand.kinds[_kind(slot.candidate)] += step
        (hand.items.add if step > 0 else hand.items.discard)(slot.candidate)

    def _even_out_kinds(self) -> None:
        """Swap items between the subjects who have most and least of a kind, while that evens things out."""
        held: dict[str, list[Slot]] = defaultdict(list)
        for slot in self.slots:
            held[slot.subject].append(slot)
        kinds = list(dict.fromkeys(_kind(slot.candidate) for slot in self.slots))
        while sum(self._swap_for(kind, held) for kind in kinds):
            pass

    def _swap_for(self, kind: tuple[str, str], held: dict[str, list[Slot]]) -> bool:
        ranked = sorted(self._hands, key=lambda subject: self._hands[subject].kinds[kind])
        for rich in reversed(ranked):
            for poor in ranked:
                giver, taker = self._hands[rich], self._hands[poor]
                if giver.kinds[kind] - taker.kinds[kind] < 2:
                    break
                back = [
                    slot
                    for slot in held[poor]
                    if taker.kinds[other := _kind(slot.candidate)] > giver.kinds[other]
                    and other[0] == kind[0]
                ]
                pairs = ((one, two) for one in held[rich] if _kind(one.candidate) == kind for two in back)
                for one, two in pairs:
                    if self._may_take(taker, one.candidate, two.candidate.clip) and self._may_take(
                        giver, two.candidate, one.candidate.clip
                    ):
                        for slot, subject in ((one, poor), (two, rich)):
                            self._count(slot, -1)
                            held[slot.subject].remove(slot)
                            slot.subject = subject
                            self._count(slot, 1)
                            held[subject].append(slot)
                        return True
        return False
