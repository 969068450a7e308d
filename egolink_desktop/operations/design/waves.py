"""Dealing a wave of items to subjects, and dealing again what some of them left."""

import random
from collections import Counter
from collections.abc import Sequence

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.protocol import Protocol, changed_dealing
from egolink_desktop.operations.design.balancing import Allocation, Seat
from egolink_desktop.operations.design.sampling import Catalogue, apportion
from egolink_desktop.operations.design.subject_queues import (
    Queues,
    annotated_clips,
    plan,
    queue_of,
    seats_by_subject,
)
from egolink_desktop.operations.history import amend, recorded
from egolink_desktop.study import assignments, attempts, keys, people
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.pack import packed_people, refuse_station
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.waves import Deal, Wave, add_wave, all_waves, join_wave, remove_wave, wave_ids

MAIN, PILOT = "main", "pilot"  # what a wave is called unless it is named


def with_numbers(
    study: Study, subjects: int | None, raters: int | None, items: int | None, seed: int | None
) -> Protocol:
    """The study's protocol with whichever numbers are given. `items` is shared between questions and tasks."""
    fields = get_protocol(study).model_dump()
    given = {"subjects": subjects, "responses_per_item": raters, "seed": seed}
    fields["design"] |= {name: value for name, value in given.items() if value is not None}
    if items is not None:
        pool = Catalogue(study).pool(get_protocol(study))
        for part, size in apportion(
            items, Counter[object]("tasks" if each.is_task else "questions" for each in pool)
        ).items():
            fields[str(part)]["sample"] = size
    return Protocol.model_validate(fields)


def subjects_of(study: Study, wave: Wave) -> set[str]:
    return {code for code, own in wave_ids(study).items() if own == wave.id}


def is_under_way(study: Study, wave: Wave) -> bool:
    """Whether anyone has begun on it, or may have on a station. Until then it can be dealt afresh."""
    return bool(subjects_of(study, wave) & (assignments.have_begun(study) | packed_people(study)))


def staleness(study: Study) -> list[Message]:
    """Says so if the protocol now asks for another deal than one that nobody has begun on."""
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
) -> Queues:
    """Deals the wave of this name, afresh if nobody has begun on it. A pilot leaves the study's protocol as it is."""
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
    pool, sample = (Counter(each.benchmark for each in part) for part in (planned.pool, planned.sample))
    deal = Deal(
        tuple(each.item for each in planned.sample),
        tuple(each.item for each in planned.practice),
        protocol.design.responses_per_item,
        protocol.design.seed,
        tuple(benchmark for benchmark in pool if sample[benchmark] < pool[benchmark]),
        pool,
    )
    counts = {"name": name, "items": len(deal.items), "count": len(planned.queues)}
    summary = (
        Message("Dealt the pilot “{name}”: {items} items to {count} subjects.", **counts)
        if is_pilot
        else Message("Dealt the wave “{name}”: {items} items to {count} subjects.", **counts)
    )
    with study.writing():
        if not is_pilot:
            amend(study, protocol)
        with recorded(study, "deal", summary=summary):
            for code in planned.queues:
                people.add_person(study, code, "subject")
            if old:
                remove_wave(study, old)
            if not others:
                study.settings.dealt_at = now()
            assignments.clear_deal(study, {*theirs, *planned.queues})
            assignments.deal(study, planned.queues)
            add_wave(
                study,
                Wave(
                    content_id(name, is_pilot, [each.id for each in dealt]),
                    name,
                    now(),
                    is_pilot,
                    protocol,
                    deal,
                ),
                planned.queues,
            )
    return planned.queues


def deal_again(study: Study, drop_outs: Sequence[str], to: Sequence[str] = ()) -> Queues:
    """Releases the drop-outs' unfinished items, and tops every item up among `to` or else the other subjects."""
    if not (waves := all_waves(study)):
        raise UserError("nothing has been assigned yet").at(study.path)
    gone, wave_of = {people.require_person(study, code) for code in drop_outs}, wave_ids(study)
    named = {wave_of[code] for code in gone if code in wave_of}
    if len(named) > 1:
        raise UserError("these subjects are in different waves; deal one wave's items at a time")
    wave = next(
        (each for each in reversed(waves) if each.id in named or not (named or each.is_pilot)), waves[-1]
    )
    deal, protocol, members = wave.deal, wave.protocol or get_protocol(study), subjects_of(study, wave)
    catalogue, benchmarks = Catalogue(study).candidates, study.benchmarks
    with recorded(study, "deal") as record:
        finished = dict.fromkeys(
            attempt.assignment
            for attempt in attempts.finished_attempts(study)
            if attempt.assignment.subject in members
        )
        assignments.release(
            study,
            [each for each in assignments.dealt(study) if each.subject in gone and each not in finished],
        )
        gone |= assignments.drop_outs(study)
        standing = [each for each in assignments.dealt(study) if each.subject in members]
        started = dict.fromkeys(each.subject for each in standing)
        codes = [
            code
            for code in [people.add_person(study, code, "subject") for code in to] or started
            if code not in gone
        ]
        chance = random.Random(f"{deal.seed}/{len(standing)}")
        allocation = Allocation(
            annotated_clips(study, protocol, codes), protocol.design.allow_same_clip, chance
        )
        dropped = keys.dropped_items(study)
        wanted = Counter({catalogue[item]: deal.raters for item in deal.items if item not in dropped})
        for each in dict.fromkeys([*standing, *finished]):
            if each.kind == "scored":
                allocation.already_has(
                    Seat(catalogue[each.benchmark, each.item], each.subject, each.condition)
                )
                wanted[catalogue[each.benchmark, each.item]] -= 1
        if short := allocation.fill(+wanted):
            raise UserError(
                "these subjects have already met the clips of {count} of the items; name new subjects to "
                "take them (--to)",
                count=len(short),
            )
        allocation.choose_conditions({name: protocol.conditions(each) for name, each in benchmarks.items()})
        practice = [catalogue[benchmark, item] for benchmark, item in deal.practice]
        queues = {
            code: queue_of(benchmarks, code, seats, (), 0, chance)
            if code in started
            else queue_of(benchmarks, code, seats, practice, protocol.sitting.attention_checks, chance)
            for code, seats in seats_by_subject(allocation).items()
        }
        assignments.deal(study, queues)
        join_wave(study, wave.id, queues.keys() - wave_of.keys())
        if queues or drop_outs:
            count = sum(each.kind == "scored" for queue in queues.values() for each in queue)
            record.summary = Message(
                "Dealt {count} items again, to {codes}.", count=count, codes=", ".join(queues) or "–"
            )
            record.details = [
                Message("{code} dropped out.", code=people.require_person(study, code)) for code in drop_outs
            ]
    return queues
