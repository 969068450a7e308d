"""Filling a study that can be published. It starts empty and gets only what the scores rest on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from egolink_desktop.model.attention import attention_key, attention_question
from egolink_desktop.model.benchmarks import TRACK2
from egolink_desktop.model.errors import Message
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.work import Assignment, Attempt, Event, assignment
from egolink_desktop.study import assignments, attempts, people
from egolink_desktop.study.aliases import random_codes
from egolink_desktop.study.file import Row, Study, new_id, to_json
from egolink_desktop.study.keys import OUTRANKED
from egolink_desktop.study.milestones import have_reached, reach
from egolink_desktop.study.protocol import get_protocol, has_protocol
from egolink_desktop.study.public_labels import copy_labels
from egolink_desktop.study.published import KIND, published_rows
from egolink_desktop.study.runs import put_run_episodes, run_episodes
from egolink_desktop.study.seats import all_seats, plan_work, put_seat, seat_work
from egolink_desktop.study.sources import Source, add_rows, save_source
from egolink_desktop.study.waves import Wave, add_wave, all_waves

_SETTINGS = ("benchmarks", "dimensions", "simulated", "emotions", "assigned", "withdrawals")
_LEFT_OUT = "left out"
# Given a task and an episode's events, the events without what was typed.
Scrub = Callable[[str, Sequence[Event]], Sequence[Event]]


def fill_public_copy(study: Study, copy: Study, scrub: Scrub, *, annotators_in_order: bool) -> None:
    subjects = random_codes(people.people(study, "subject"), "S")
    annotators = random_codes(people.people(study, "annotator"), "A", in_order=annotators_in_order)
    with copy.writing():
        for name in _SETTINGS:
            copy.insert("settings", study.table("settings", "name = ?", name), replace=True)
        _copy_items(study, copy)
        waves = _copy_design(study, copy)
        _copy_people(study, copy, {"subject": subjects, "annotator": annotators}, waves)
        _copy_responses(study, copy, subjects, scrub)
        _copy_models(study, copy, scrub)
        copy_labels(study, copy, annotators)
        _hide_folders(copy)
        copy.write("update sources set at = ''")
        copy.write("update milestones set at = ''")


def _copy_items(study: Study, copy: Study) -> None:
    used = " union ".join(
        f"select clip from {each}" for each in ("questions", "tasks", "segment_changes", "note_changes")
    )
    nowhere = {"path": "", "root": None, "frames": "[]", "rate": None, "fingerprint": None}
    copy.insert("clips", (row | nowhere for row in study.table("clips", f"id in ({used}) order by rowid")))
    for table in ("questions", "tasks"):
        copy.insert(table, study.table(table, "true order by rowid"))
    copy.insert("kit", study.table("kit", "part != 'prompts'"))
    for table in ("keys", "dropped"):
        copy.insert(
            table,
            (
                row | {"at": "", "reason": OUTRANKED * (row["reason"] == OUTRANKED)}
                for row in study.table(table)
            ),
        )


def _without_words(protocol: Protocol) -> Protocol:
    """With the seed, the deal could be made again and would show which code had which items."""
    fields = protocol.model_dump()
    fields["design"]["seed"] = 0
    fields["sitting"] |= {"consent": "", "instructions": "", "questionnaire": ()}
    return Protocol.model_validate(fields)


def _copy_design(study: Study, copy: Study) -> dict[str, str]:
    if has_protocol(study):
        stored = _without_words(get_protocol(study)).model_dump_json()
        copy.insert("protocols", [{"version": 1, "value": stored, "at": "", "reason": ""}])
    names = {wave.id: f"wave {number}" for number, wave in enumerate(all_waves(study), 1)}
    for wave in all_waves(study):
        add_wave(
            copy,
            Wave(names[wave.id], names[wave.id], "", wave.is_pilot, None, replace(wave.deal, seed=0)),
            (),
        )
    return names


def _copy_people(
    study: Study, copy: Study, codes: Mapping[str, Mapping[str, str]], waves: Mapping[str, str]
) -> None:
    """Here and below, rows go in by their new codes, since the order in the file can be read too."""

    def new(old: Collection[str]) -> list[str]:
        return sorted(own[code] for own in codes.values() for code in old if code in own)

    everyone = [
        row | {"id": codes[row["role"]][row["id"]], "wave": waves.get(row["wave"], "")}
        for row in study.table("people")
    ]
    copy.insert("people", sorted(everyone, key=lambda row: row["id"]))
    copy.settings.simulated_people = tuple(new(study.settings.simulated_people))
    copy.insert(
        "exclusions",
        ({"person": code, "reason": _LEFT_OUT, "at": ""} for code in new(people.exclusions(study))),
    )
    copy.insert("withdrawn", ({"hash": new_id()} for _ in people.tombstones(study)))
    for code in sorted(
        codes["subject"][each] for each in have_reached(study, "consent") if each in codes["subject"]
    ):
        reach(copy, code, "consent")


def _copy_responses(study: Study, copy: Study, codes: Mapping[str, str], scrub: Scrub) -> None:
    """An assignment's id is a hash of the code, and the order of choices is seeded with it, so neither is kept."""

    def renamed(old: Assignment) -> Assignment:
        return assignment(codes[old.subject], old.benchmark, old.item, old.condition, old.kind)

    dealt = grouped(map(renamed, assignments.dealt(study)), lambda each: each.subject)
    declined = grouped(map(renamed, assignments.declined(study)), lambda each: each.subject)
    made = grouped(
        [*attempts.finished_attempts(study), *attempts.set_aside_attempts(study)],
        lambda each: codes[each.assignment.subject],
    )
    given = sorted(map(renamed, assignments.ever_given(study)), key=lambda each: each.id)
    copy.insert("assignments", map(assignments.ASSIGNMENTS.row, given))
    places = [(place, each.id) for own in dealt.values() for place, each in enumerate(own, 1)]
    copy.write_each("update assignments set position = ? where id = ?", sorted(places))
    for code in sorted(declined):
        assignments.decline(copy, code, declined[code])
    events, kept, played = attempts.all_events(study, TRACK2.name), [], list[Row]()
    for code in sorted(made):
        for number, old in enumerate(made[code], 1):
            # With no clock times, attempts are ranked by their ids.
            name, new, choice = f"{code}-{number:06}", renamed(old.assignment), old.choice
            if new.kind == "attention" and choice is not None:
                shift = attention_key(new) - attention_key(old.assignment)
                choice = (choice + shift) % len(attention_question(new).choices)
            kept.append(
                Attempt(
                    name,
                    new,
                    "",
                    (),
                    old.outcome,
                    "",
                    old.seconds,
                    choice,
                    old.confidence,
                    set_aside=old.set_aside,
                )
            )
            played += [
                {"attempt": name, "number": place, "at": "", "seconds": each.seconds, "kind": each.kind}
                | {"data": to_json(each.data)}
                for place, each in enumerate(scrub(new.item, events[old.id]) if old.id in events else (), 1)
            ]
    attempts.add_attempts(copy, kept)
    copy.insert("events", played)


def _copy_models(study: Study, copy: Study, scrub: Scrub) -> None:
    copy.insert("run_answers", study.table("run_answers"))
    for model, episodes in run_episodes(study).items():
        put_run_episodes(
            copy, model, (replace(each, events=tuple(scrub(each.task, each.events))) for each in episodes)
        )
    for name, seat in all_seats(study).items():
        put_seat(copy, name, replace(seat, prompts={}))
    plan_work(copy, (replace(each, events=tuple(scrub(each.item, each.events))) for each in seat_work(study)))
    if scores := published_rows(study):
        source = save_source(copy, Source(None, "published scores", "", None, ""))
        add_rows(copy, source, KIND, ((key, "", score) for key, score in scores.items()))


def _hide_folders(copy: Study) -> None:
    """Another benchmark's clips are known by their paths, whose folders may name someone."""
    numbers: dict[str, int] = {}

    def short(name: str) -> str:
        if name.count("/") < 2:
            return name
        first, *folders, last = name.split("/")
        return f"{first}/(folder {numbers.setdefault('/'.join(folders), len(numbers) + 1)})/{last}"

    described = [each.name for each in copy.settings.benchmarks]
    sql = """
        select id, source from clips
        where id in (select clip from questions where benchmark in (select value from json_each(?)))
            and id not in (select clip from segment_changes union select clip from note_changes)"""
    renamed = [(short(clip), short(source), clip) for clip, source in copy.rows(sql, to_json(described))]
    copy.write("pragma defer_foreign_keys = on")
    copy.write_each("update clips set id = ?, source = ? where id = ?", renamed)
    copy.write_each("update questions set clip = ? where clip = ?", [(new, old) for new, _, old in renamed])
    # An attention check is named after the clip that it borrows.
    copy.write("update assignments set item = 'attention/0/' where kind = 'attention'")


def add_caveats(copy: Study, caveats: Sequence[Message]) -> None:
    if caveats:
        save_source(copy, Source(None, "the original study", "", None, "", caveats=caveats))
        copy.write("update sources set at = ''")
