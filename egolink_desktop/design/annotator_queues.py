"""This module assigns clips to annotators."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count, islice

from egolink_desktop.design.assigned import unassigned_clips
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.history import AssignedClips
from egolink_desktop.model.ordering import natural
from egolink_desktop.study import annotation, people
from egolink_desktop.study.changing import changing
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import add_entry


def numbered_codes(study: Study, prefix: str, size: int, first: int = 1) -> list[str]:
    """Return codes such as S01 in the study's spelling. The code of someone who withdrew is not used again."""
    codes = (f"{prefix}{number:02}" for number in count(first))
    free = (code for code in codes if not people.has_withdrawn(study, code))
    return [people.known_code(study, code) or code for code in islice(free, size)]


def assign_clips(
    study: Study,
    annotators: int | Sequence[str],
    raters: int,
    items: int | None = None,
    overlap: float = 1.0,
    seed: int = 0,
) -> dict[str, list[str]]:
    """Assign clips that nobody has yet: the share `overlap` to `raters` annotators each, the rest to one.

    Loads differ by at most one clip, and pairs of annotators meet about equally often.
    """
    named = numbered_codes(study, "A", annotators) if isinstance(annotators, int) else annotators
    codes = list(dict.fromkeys(named))
    if not 1 <= raters <= len(codes):
        raise UserError(
            "a clip cannot have {raters} annotators when there are {count}; add annotators or ask for fewer on each",
            raters=raters,
            count=len(codes),
        )
    if not 0 <= overlap <= 1:
        raise UserError("the overlap must be a share from 0 to 1")
    free = unassigned_clips(study)
    if not free:
        raise UserError("there are no clips left to assign; import some first")
    if items is not None and not 1 <= items <= len(free):
        raise UserError("{count} clips are left to assign; ask for that many or fewer", count=len(free))
    chance = random.Random(seed)
    chosen = chance.sample(sorted(free), items or len(free))
    with changing(study):
        add_entry(study, AssignedClips(len(chosen), len(codes)))
        queues: dict[str, list[str]] = {people.add_person(study, code, "annotator"): [] for code in codes}
        met = Counter[frozenset[str]]()
        for number, clip in enumerate(chosen):
            team: list[str] = []
            for _ in range(raters if number < round(overlap * len(chosen)) else 1):
                ranked = [
                    (len(queue), sum(met[frozenset((code, other))] for other in team), chance.random(), code)
                    for code, queue in queues.items()
                    if code not in team
                ]
                team.append(min(ranked)[-1])
            met.update(map(frozenset, combinations(team, 2)))
            for code in team:
                queues[code].append(clip)
        for queue in queues.values():
            queue.sort(key=natural)
        annotation.add_to_queues(study, queues)
    return queues
