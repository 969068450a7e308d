"""This module picks wrong choices that give nothing away.

Questions are made in fours that share their choices, each of which is the key of one. So nothing about a choice,
such as its place, its length or how often it is right, makes it a better guess than the others.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from egolink_desktop.model.progress import Progress, unwatched, watched

CHOICES = 4
_BATCH = 400  # this many candidates are compared with one another
_T = TypeVar("_T", str, int)


@dataclass(frozen=True, eq=False)
class Candidate(Generic[_T]):
    key: _T
    wrong: frozenset[_T]  # every choice that would be wrong for it


def _fours(candidates: Sequence[Candidate[_T]]) -> Iterator[list[Candidate[_T]]]:
    """Group drafts in fours with different keys. The commonest keys go first, so each rare one completes a four."""
    counts, begun = Counter(each.key for each in candidates), list[list[Candidate[_T]]]()
    for each in sorted(candidates, key=lambda each: (-counts[each.key], each.key)):
        suitable = (
            own for own in begun if all(each.key in other.wrong and other.key in each.wrong for other in own)
        )
        if (group := max(suitable, key=len, default=None)) is None:
            begun.append([each])
        else:
            group.append(each)
            if len(group) == CHOICES:
                begun.remove(group)
                yield group


def _at_random(lone: Candidate[_T], chance: random.Random) -> list[_T]:
    choices = chance.sample(sorted(lone.wrong), CHOICES - 1)
    choices.insert(chance.randrange(CHOICES), lone.key)
    return choices


def with_choices(
    candidates: Sequence[Candidate[_T]], chance: random.Random, progress: Progress = unwatched
) -> dict[Candidate[_T], list[_T]]:
    """Give drafts their choices. Which drafts get any does not depend on `chance`, so a seed cannot tilt the keys.

    Up to four drafts that fit no group, each with another key, get wrong choices at random, for a small study's sake.
    """
    found: dict[Candidate[_T], list[_T]] = {}
    for start in watched(range(0, len(candidates), _BATCH), progress):
        for group in _fours(candidates[start : start + _BATCH]):
            found |= dict.fromkeys(group, chance.sample([each.key for each in group], CHOICES))
    left: dict[_T, Candidate[_T]] = {
        each.key: each for each in candidates if each not in found and len(each.wrong) >= CHOICES - 1
    }
    return found | {each: _at_random(each, chance) for each in list(left.values())[:CHOICES]}
