"""Dealing a wave of items to subjects."""

import itertools
from collections import Counter
from collections.abc import Callable
from itertools import chain

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.history import AssignedWave
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.protocol import Protocol, changed_dealing
from egolink_desktop.operations.design.sampling import Catalogue, apportion
from egolink_desktop.operations.design.subject_queues import (
    Queues,
    media_warnings,
    plan,
    without_media,
)
from egolink_desktop.operations.history import amend
from egolink_desktop.study import assignments, people
from egolink_desktop.study.changing import changing_at_length
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import add_entry
from egolink_desktop.study.pack import refuse_station
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.waves import Deal, Wave, add_wave, all_waves, remove_wave, wave_ids

MAIN, PILOT = "main", "pilot"  # what a wave is called unless it is named


def with_numbers(
    study: Study, subjects: int | None, raters: int | None, items: int | None, seed: int | None
) -> Protocol:
    """Return the study's protocol with whichever numbers are given. `items` is shared between questions and tasks."""
    fields = get_protocol(study).model_dump()
    given = {"subjects": subjects, "responses_per_item": raters, "seed": seed}
    fields["design"] |= {name: value for name, value in given.items() if value is not None}
    if items is not None:
        fields["questions"]["samples"] = {}
        pool = Catalogue(study).pool(get_protocol(study))
        for part, size in apportion(
            items, Counter[object]("tasks" if each.is_task else "questions" for each in pool)
        ).items():
            fields[str(part)]["sample"] = size
    return Protocol.model_validate(fields)


def subjects_of(study: Study, wave: Wave) -> set[str]:
    return {code for code, own in wave_ids(study).items() if own == wave.id}


def is_under_way(study: Study, wave: Wave) -> bool:
    """Return whether anyone has begun on it, or may have on a station. Until then it can be dealt afresh."""
    return wave.is_packed or not subjects_of(study, wave).isdisjoint(assignments.have_begun(study))


def staleness(study: Study) -> list[Message]:
    """Return a warning if the protocol has changed who gets what since a wave was assigned that nobody has begun."""
    return [
        Message(
            "The deal is stale: {fields} changed after the wave “{name}” was dealt. Assign again.",
            fields=", ".join(changed),
            name=wave.name,
        )
        for wave in all_waves(study)[-1:]
        if wave.protocol
        and not wave.is_pilot
        and (changed := changed_dealing(wave.protocol, get_protocol(study)))
        and not is_under_way(study, wave)
    ]


def assign(
    study: Study,
    protocol: Protocol,
    progress: Progress = unwatched,
    name: str | None = None,
    *,
    is_pilot: bool = False,
    warn: Callable[[list[Message]], object] | None = None,
) -> Queues:
    """Deal the wave of this name, afresh if nobody has begun on it. A pilot leaves the study's protocol as it is."""
    refuse_station(study)
    name, waves = " ".join((name or "").split()) or (PILOT if is_pilot else MAIN), all_waves(study)
    old = next((wave for wave in waves if wave.name.casefold() == name.casefold()), None)
    others = [wave for wave in waves if wave is not old]
    planned, theirs = plan(study, protocol, progress, others), subjects_of(study, old) if old else set()
    dealt = [each for queue in planned.queues.values() for each in queue]
    if (
        old
        and old.is_pilot == is_pilot
        and set(dealt) == {each for each in assignments.dealt(study) if each.subject in theirs}
        and protocol.hash == (old.protocol or get_protocol(study)).hash
    ):
        return planned.queues
    if old and is_under_way(study, old):
        raise UserError(
            "subjects already have their items. To add more, deal a further wave (--wave); to replace someone, "
            "deal a drop-out's items again (--drop-out)"
        )
    if warn:
        warn(media_warnings(without_media(study, [*planned.sample, *planned.practice])))
    pool, sample = (Counter(each.benchmark for each in part) for part in (planned.pool, planned.sample))
    deal = Deal(
        tuple(each.item for each in planned.sample),
        tuple(each.item for each in planned.practice),
        protocol.design.responses_per_item,
        protocol.design.seed,
        tuple(benchmark for benchmark in pool if sample[benchmark] < pool[benchmark]),
        pool,
    )
    with changing_at_length(study):
        if not is_pilot:
            amend(study, protocol)
        add_entry(study, AssignedWave(name, is_pilot, len(deal.items), len(planned.queues)))
        for code in planned.queues:
            people.add_person(study, code, "subject")
        if old:
            remove_wave(study, old)
        if not others or not study.settings.assigned:
            study.settings.dealt_at = study.now()
        assignments.clear_deal(study, {*theirs, *planned.queues})
        assignments.deal(study, planned.queues)
        wave = Wave(
            content_id(name, is_pilot, [each.id for each in dealt]),
            name,
            study.now(),
            is_pilot,
            protocol,
            deal,
        )
        add_wave(study, wave, planned.queues)
    return planned.queues


def next_name(study: Study, *, is_pilot: bool) -> str:
    """Return the name of a wave that nobody has begun on, or else a new one."""
    waves, usual = all_waves(study), PILOT if is_pilot else MAIN
    idle = [wave.name for wave in waves[-1:] if wave.is_pilot == is_pilot and not is_under_way(study, wave)]
    names = chain(idle, [usual], (f"{usual} {number}" for number in itertools.count(2)))
    return next(name for name in names if name in idle or all(wave.name.casefold() != name for wave in waves))
