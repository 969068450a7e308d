"""Dealing again the items that lack responses: after a drop-out, an exclusion, a withdrawal or a refusal."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.work import Assignment
from egolink_desktop.operations.design.balancing import Allocation, Seat
from egolink_desktop.operations.design.roster import Person, roster
from egolink_desktop.operations.design.sampling import Catalogue
from egolink_desktop.operations.design.subject_queues import (
    Queues,
    annotated_clips,
    queue_of,
    seats_by_subject,
)
from egolink_desktop.operations.design.waves import subjects_of
from egolink_desktop.operations.history import recorded
from egolink_desktop.study import assignments, attempts, keys, people
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.history import Entry, add_entry, has_responses
from egolink_desktop.study.items import all_questions, get_question
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.waves import Wave, all_waves, join_wave, pilot_subjects, wave_ids


@dataclass(frozen=True)
class Redealt:
    queues: Queues
    warnings: list[Message]
    to_pack: list[str]  # those whose station does not have their new items


def _held(study: Study, members: Set[str]) -> list[Assignment]:
    """The scored items that these subjects have finished or still have to."""
    finished = (each.assignment for each in attempts.finished_attempts(study))
    return [
        each
        for each in dict.fromkeys([*assignments.dealt(study), *finished])
        if each.subject in members and each.kind == "scored"
    ]


def _lacking(
    study: Study, wave: Wave, held: Iterable[Assignment], everyone: Sequence[Person]
) -> Counter[ItemId]:
    dropped, excluded = (
        keys.dropped_items(study),
        {each.code for each in everyone if each.state == "excluded"},
    )
    wanted = Counter({item: wave.deal.raters for item in wave.deal.items if item not in dropped})
    return wanted - Counter(each.item_id for each in held if each.subject not in excluded)


def responses_lacking(study: Study, everyone: Sequence[Person]) -> int:
    """How many the last wave wants that nobody has been dealt."""
    waves = [wave for wave in all_waves(study) if not wave.is_pilot][-1:]
    return sum(
        _lacking(study, wave, _held(study, subjects_of(study, wave)), everyone).total() for wave in waves
    )


def _warnings(takers: Iterable[Person]) -> Iterator[Message]:
    for each in takers:
        if each.state == "excluded":
            yield Message("{code} is excluded, so their new answers will not count.", code=each.code)
        elif each.state == "finished":
            yield Message("{code} had finished, and must be asked back.", code=each.code)
        if each.is_away:
            yield Message(
                "{code} is away on a station, and needs a new pack for these items (pack --each --for {code}).",
                code=each.code,
            )


def _top_up(study: Study, wave: Wave, to: Sequence[str], only: Set[ItemId] | None = None) -> Redealt:
    """Among `to`; or else among those who are at hand, and only if they cannot, those who finished or are away.

    With `only`, it deals just those items, to those at hand, as far as they can take them.
    """
    protocol, members = wave.protocol or get_protocol(study), subjects_of(study, wave)
    everyone, held = [each for each in roster(study) if each.role == "subject"], _held(study, members)
    catalogue, benchmarks = Catalogue(study).candidates, study.benchmarks
    wanted = {
        catalogue[item]: count
        for item, count in _lacking(study, wave, held, everyone).items()
        if only is None or item in only
    }
    able = [
        each for each in everyone if each.code in members and each.state not in ("excluded", "dropped_out")
    ]
    at_hand = [each.code for each in able if each.state != "finished" and not each.is_away]
    left = assignments.drop_outs(study)
    tries = (
        [[code for code in to if code not in left]]
        if to
        else [at_hand]
        if only
        else [at_hand, [each.code for each in able]]
    )
    for codes in tries:
        chance, barred = (
            random.Random(f"{wave.deal.seed}/{len(held)}"),
            annotated_clips(study, protocol, codes),
        )
        for code in codes:
            barred[code] |= _declined_clips(study, code)
        allocation = Allocation(barred, protocol.design.allow_same_clip, chance)
        for each in _held(study, members | set(codes)):
            allocation.already_has(Seat(catalogue[each.item_id], each.subject, each.condition))
        if not (short := allocation.fill(wanted)):
            break
    if short and not only:
        raise UserError(
            "{count} of the items would show these subjects a clip twice; name more new subjects (repeat --to)",
            count=len(short),
        )
    allocation.choose_conditions({name: protocol.conditions(each) for name, each in benchmarks.items()})
    practice, started = (
        [catalogue[item] for item in wave.deal.practice],
        {each.subject for each in assignments.dealt(study)},
    )
    queues = {
        code: queue_of(benchmarks, code, seats, (), 0, chance)
        if code in started
        else queue_of(benchmarks, code, seats, practice, protocol.sitting.attention_checks, chance)
        for code, seats in seats_by_subject(allocation).items()
    }
    assignments.deal(study, queues)
    join_wave(study, wave.id, queues.keys() - wave_ids(study).keys())
    takers = [each for each in everyone if each.code in queues]
    return Redealt(queues, list(_warnings(takers)), [each.code for each in takers if each.is_away])


def _declined_clips(study: Study, subject: str) -> set[str]:
    """Of every question under a warning that they refused, and not only of those that they had."""
    refused = [
        get_question(study, *each.item_id)
        for each in assignments.declined(study)
        if each.subject == subject and each.kind != "attention"
    ]
    benchmarks = study.benchmarks
    warned = [
        (each.benchmark, warning)
        for each in refused
        for warning in benchmarks[each.benchmark].warnings.values()
        if warning.covers(each.facts)
    ]
    return (
        {
            each.clip
            for each in all_questions(study)
            for benchmark, warning in set(warned)
            if each.benchmark == benchmark and warning.covers(each.facts)
        }
        if warned
        else set()
    )


def _summary(dealt: Redealt) -> Message:
    count = sum(each.kind == "scored" for queue in dealt.queues.values() for each in queue)
    return Message(
        "Dealt {count} items again, to {codes}.", count=count, codes=", ".join(dealt.queues) or "–"
    )


def deal_again(study: Study, drop_outs: Sequence[str], to: Sequence[str] = ()) -> Redealt:
    """Takes back the drop-outs' unfinished items, and tops up every item of their wave, or else of the last."""
    if not (waves := all_waves(study)):
        raise UserError("nothing has been assigned yet").at(study.path)
    gone, wave_of = {people.require_person(study, code) for code in drop_outs}, wave_ids(study)
    named = {wave_of[code] for code in gone if code in wave_of}
    if len(named) > 1:
        raise UserError("these subjects are in different waves; deal one wave's items at a time")
    wave = next(
        (each for each in reversed(waves) if each.id in named or not (named or each.is_pilot)), waves[-1]
    )
    with recorded(study, "deal") as record:
        takers, pilots = [people.add_person(study, code, "subject") for code in to], pilot_subjects(study)
        if mixed := [code for code in takers if code in wave_of and (code in pilots) != wave.is_pilot]:
            raise UserError("{code} cannot be in both a pilot and the main study", code=mixed[0])
        finished = {each.assignment for each in attempts.finished_attempts(study)}
        assignments.release(
            study,
            [each for each in assignments.dealt(study) if each.subject in gone and each not in finished],
        )
        dealt = _top_up(study, wave, takers)
        if dealt.queues or gone:
            record.summary = _summary(dealt)
            record.details = [
                *(Message("{code} dropped out.", code=code) for code in sorted(gone)),
                *dealt.warnings,
            ]
    return dealt


def deal_declined(study: Study) -> list[Message]:
    """Gives what subjects have declined to others who are at hand. What is left over shows as lacking."""
    declined, wave_of, said = assignments.declined(study), wave_ids(study), []
    for wave in all_waves(study) if declined else ():
        if items := {each.item_id for each in declined if wave_of.get(each.subject) == wave.id}:
            with study.writing():
                if (dealt := _top_up(study, wave, (), items)).queues:
                    said.append(Message("{dealt} Others had declined to see them.", dealt=_summary(dealt)))
                    add_entry(study, Entry(now(), "deal", said[-1], is_late=has_responses(study), moves=()))
    return said
