"""Turning a protocol into each subject's queue."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from egolink_desktop.model.attention import attention_item
from egolink_desktop.model.benchmarks import Benchmarks
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.segments import LabelSet
from egolink_desktop.model.work import (
    SOUND_AND_PICTURE,
    Assignment,
    assignment,
)
from egolink_desktop.operations.design.annotator_queues import numbered_codes
from egolink_desktop.operations.design.balancing import Allocation, Seat
from egolink_desktop.operations.design.sampling import Candidate, Catalogue, apportion, stratified_sample
from egolink_desktop.study import annotation, assignments, attempts, keys, notes, people, segments
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol, set_protocol
from egolink_desktop.study.settings import Deal

Queues = dict[str, list[Assignment]]


@dataclass(frozen=True)
class Plan:
    queues: Queues
    pool: list[Candidate]
    sample: list[Candidate]
    practice: list[Candidate]


def _annotated_clips(study: Study, protocol: Protocol, subjects: Iterable[str]) -> dict[str, set[str]]:
    """A subject who is also an annotator, under the same code, knows those clips too well."""
    dealt, found = annotation.dealt_clips(study), {subject: set[str]() for subject in subjects}
    for subject in found.keys() & people.people(study, "annotator"):
        labels = LabelSet("annotator", subject)
        if not protocol.design.allow_annotated_clips:
            found[subject].update(
                dealt.get(subject, ()), notes.all_notes(study, labels), segments.segment_counts(study, labels)
            )
    return found


def _sample(
    protocol: Protocol, pool: Sequence[Candidate], barred: Mapping[str, set[str]], chance: random.Random
) -> list[Candidate]:
    raters, annotators = (
        protocol.design.responses_per_item,
        Counter(clip for clips in barred.values() for clip in clips),
    )

    def room(candidate: Candidate) -> int:
        teams = (len(barred) - annotators[candidate.clip]) // raters
        return len(pool) * teams if candidate.is_task or protocol.design.allow_same_clip else teams

    sample = []
    for tasks, size in ((False, protocol.questions.sample), (True, protocol.tasks.sample)):
        part = [each for each in pool if each.is_task == tasks]
        size = len(part) if size is None or not part else size
        if size > len(part):
            raise UserError(
                "{size} items were asked for and {count} distinct ones are available; ask for fewer",
                size=size,
                count=len(part),
            )
        drawn = stratified_sample(part, size, room, chance)
        if len(drawn) < size:
            shared = not (tasks or protocol.design.allow_same_clip)
            on_clip = Counter(each.clip for each in part)
            needs = {
                clip: (count if shared else 1) * raters + annotators[clip] for clip, count in on_clip.items()
            }
            raise UserError(
                "nobody may meet a clip twice, or one that they annotated, so these subjects can cover "
                "{possible} of the "
                "{size} items. Ask for {possible} items or fewer responses, use {needed} subjects, or set "
                "allow_same_clip "
                "or allow_annotated_clips in the protocol",
                possible=len(drawn),
                size=size,
                needed=max(needs.values()),
            )
        sample += drawn
    return sample


def _queue(
    benchmarks: Benchmarks,
    subject: str,
    seats: Sequence[Seat],
    practice: Sequence[Candidate],
    checks: int,
    chance: random.Random,
) -> list[Assignment]:
    """Benchmark by benchmark: practice, then the items in a random order with attention checks spaced among them."""
    queue: list[Assignment] = []
    asked = Counter[object](seat.candidate.benchmark for seat in seats if not seat.candidate.is_task)
    shares = apportion(checks, asked)
    for benchmark in benchmarks:
        own = [seat for seat in seats if seat.candidate.benchmark == benchmark]
        chance.shuffle(own)
        shown = min((seat.condition for seat in own), key=lambda name: name != SOUND_AND_PICTURE, default="")
        queue += [
            assignment(subject, *each.item, shown, "practice")
            for each in practice
            if own and each.benchmark == benchmark
        ]
        count = shares.get(benchmark, 0)
        after = [int((number + chance.random()) * len(own) / count) for number in range(count)]
        for place, seat in enumerate(own):
            queue.append(assignment(subject, *seat.candidate.item, seat.condition))
            for _ in range(after.count(place)):
                check = attention_item(len(queue), seat.candidate.clip)
                queue.append(assignment(subject, benchmark, check, seat.condition, "attention"))
    return queue


def _by_subject(allocation: Allocation) -> dict[str, list[Seat]]:
    seats = defaultdict(list)
    for seat in allocation.seats:
        seats[seat.subject].append(seat)
    return seats


def plan(study: Study, protocol: Protocol, progress: Progress = unwatched) -> Plan:
    """What `assign` would do. The same study and protocol always give the same plan."""
    design, chance = protocol.design, random.Random(protocol.design.seed)
    if design.responses_per_item > design.subjects:
        raise UserError(
            "{raters} responses an item need at least {raters} subjects; add subjects or ask for fewer responses",
            raters=design.responses_per_item,
        )
    catalogue, benchmarks = Catalogue(study), study.benchmarks
    pool = catalogue.pool(protocol)
    practice = catalogue.practice(pool, protocol.sitting.practice, chance)
    held_out = {each.clip for each in practice}
    pool = [each for each in pool if each.clip not in held_out]
    if not pool:
        raise UserError("there are no items to deal; import questions or tasks, or widen the protocol")
    codes = numbered_codes(study, "S", design.subjects)
    barred = _annotated_clips(study, protocol, codes)
    sample = _sample(protocol, pool, barred, chance)
    allocation = Allocation(barred, design.allow_same_clip, chance)
    allocation.fill(dict.fromkeys(sample, design.responses_per_item), progress)
    allocation.choose_conditions({name: protocol.conditions(each) for name, each in benchmarks.items()})
    seats, checks = _by_subject(allocation), protocol.sitting.attention_checks
    return Plan(
        {code: _queue(benchmarks, code, seats[code], practice, checks, chance) for code in codes},
        pool,
        sample,
        practice,
    )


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


def assign(study: Study, protocol: Protocol, progress: Progress = unwatched) -> Queues:
    """Replaces an earlier deal, unless someone has begun on it."""
    planned = plan(study, protocol, progress)
    earlier = assignments.dealt(study)
    if (
        earlier
        and set(earlier) == {each for queue in planned.queues.values() for each in queue}
        and protocol == get_protocol(study)
    ):
        return planned.queues
    if earlier and (study.settings.first_packed or assignments.deal_is_begun(study)):
        raise UserError(
            "subjects already have their items; to replace someone, deal a drop-out's items again (--drop-out)"
        )
    pool, sample = (
        Counter(each.benchmark for each in planned.pool),
        Counter(each.benchmark for each in planned.sample),
    )
    with study.writing():
        for code in planned.queues:
            people.add_person(study, code, "subject")
        set_protocol(study, protocol)
        assignments.clear_deal(study)
        assignments.deal(study, planned.queues)
        study.settings.deal = Deal(
            tuple(each.item for each in planned.sample),
            tuple(each.item for each in planned.practice),
            protocol.design.responses_per_item,
            protocol.design.seed,
            tuple(benchmark for benchmark in pool if sample[benchmark] < pool[benchmark]),
            pool,
        )
    return planned.queues


def deal_again(study: Study, drop_outs: Sequence[str], to: Sequence[str] = ()) -> Queues:
    """Releases the drop-outs' unfinished items, and tops every item up among `to` or else the other subjects."""
    if (deal := study.settings.deal) is None:
        raise UserError("nothing has been assigned yet").at(study.path)
    protocol, catalogue, benchmarks = get_protocol(study), Catalogue(study).candidates, study.benchmarks
    with study.writing():
        gone = {people.require_person(study, code) for code in drop_outs}
        finished = dict.fromkeys(attempt.assignment for attempt in attempts.finished_attempts(study))
        assignments.release(
            study,
            [each for each in assignments.dealt(study) if each.subject in gone and each not in finished],
        )
        gone |= assignments.drop_outs(study)
        standing = assignments.dealt(study)
        started = dict.fromkeys(each.subject for each in standing)
        codes = [
            code
            for code in [people.add_person(study, code, "subject") for code in to] or started
            if code not in gone
        ]
        chance = random.Random(f"{deal.seed}/{len(standing)}")
        allocation = Allocation(
            _annotated_clips(study, protocol, codes), protocol.design.allow_same_clip, chance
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
            code: _queue(benchmarks, code, seats, (), 0, chance)
            if code in started
            else _queue(benchmarks, code, seats, practice, protocol.sitting.attention_checks, chance)
            for code, seats in _by_subject(allocation).items()
        }
        assignments.deal(study, queues)
    return queues
