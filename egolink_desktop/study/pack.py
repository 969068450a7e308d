"""Filling a station's file. It starts empty and gets only what is named here, so nothing else can leak."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from egolink_desktop.model.attention import attention_question
from egolink_desktop.model.benchmarks import is_task
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.segments import GOLD, SUBTITLES
from egolink_desktop.model.work import LANGUAGE_MODEL, WITH_SUBTITLES, Assignment, Role
from egolink_desktop.study import annotation, assignments, clips, items, people, scripts
from egolink_desktop.study.file import Study, new_id, now, to_json
from egolink_desktop.study.notes import change_notes, get_notes
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.segments import change_segments, get_segments
from egolink_desktop.study.stored import Stored
from egolink_desktop.study.terms import clip_prints, item_prints, keep_terms, set_clip_prints
from egolink_desktop.study.waves import pilot_subjects

_SETTINGS = ("study_id", "simulated", "benchmarks", "emotions", "offer_imported", "customer_model")


@dataclass(frozen=True)
class Share:
    """What some people have to do."""

    subjects: dict[str, list[Assignment]]
    annotators: dict[str, list[str]]
    clip_of: dict[Assignment, str]
    aside: Collection[str] = ()  # the clips that its annotators train on, or see examples from

    @property
    def annotated(self) -> set[str]:
        return {clip for queue in self.annotators.values() for clip in queue}.union(self.aside)

    @property
    def clips(self) -> set[str]:
        return self.annotated.union(self.clip_of.values())


def refuse_station(study: Study) -> None:
    if study.settings.station:
        raise UserError("this is a station; pack and merge with the study that it came from").at(study.path)


def share_of(study: Study, codes: Sequence[str]) -> Share:
    if not codes:
        raise UserError("name at least one person to pack for")
    subjects, annotators = {}, {}
    for code in dict.fromkeys(people.require_person(study, code) for code in codes):
        roles = people.roles_of(study, code)
        if "subject" in roles and (queue := assignments.queue(study, code)):
            subjects[code] = queue
        if "annotator" in roles and (own := annotation.clip_queue(study, code)):
            annotators[code] = own
        if code not in subjects and code not in annotators:
            raise UserError("{code} has nothing to do; deal them some items or clips first", code=code)
    shown = items.item_clips(study)
    clip_of = {
        given: attention_question(given).clip if given.kind == "attention" else shown[given.item_id]
        for queue in subjects.values()
        for given in queue
    }
    shown_aside = {*annotation.training_clips(study), *(each.clip for each in study.settings.examples)}
    return Share(subjects, annotators, clip_of, shown_aside if annotators else ())


def fill_station(study: Study, station: Study, share: Share, placed: Sequence[Clip]) -> None:
    """`placed` are the share's clips, as the station will find them."""
    roles: list[tuple[str, Role]] = [(code, "subject") for code in share.subjects]
    roles += [(code, "annotator") for code in share.annotators]
    with station.writing():
        for name in _SETTINGS:
            station.insert("settings", study.table("settings", "name = ?", name), replace=True)
        station.settings.station, station.settings.packed_at = new_id(), now()
        station.settings.station_people = tuple(roles)
        station.insert("people", (row for row in study.table("people") if (row["id"], row["role"]) in roles))
        latest = study.table("protocols", "version = (select max(version) from protocols)")
        station.insert("protocols", (row | {"version": 1, "reason": ""} for row in latest))
        clips.add_clips(station, placed)
        set_clip_prints(station, clip_prints(study))
        station.insert("terms", study.table("terms"))
        _copy_cues(study, station, share)
        _copy_questions(study, station, list(share.clip_of))
        _copy_tasks(study, station, list(share.clip_of))
        _copy_practice_keys(study, station, list(share.clip_of))
        _copy_subjects(study, station, share)
        _copy_annotators(study, station, share)
        if share.annotators:
            _copy_codebook(study, station, share)


def _copy_cues(study: Study, station: Study, share: Share) -> None:
    subtitled = {clip for given, clip in share.clip_of.items() if given.condition.endswith(WITH_SUBTITLES)}
    annotated = share.annotated
    station.insert(
        "cues",
        (
            row
            for row in study.table("cues")
            if row["clip"] in annotated or (row["clip"] in subtitled and row["lane"].startswith(SUBTITLES))
        ),
    )


def _copy_questions(study: Study, station: Study, given: Sequence[Assignment]) -> None:
    wanted = {each.item_id for each in given}
    station.insert("questions", (q for q in study.table("questions") if (q["benchmark"], q["id"]) in wanted))


def _copy_tasks(study: Study, station: Study, given: Sequence[Assignment]) -> None:
    wanted = {each.item for each in given if each.is_task}
    # A scene's description says what is to be seen in the clip, and only a language model reads it.
    described = {each.item for each in given if each.condition == LANGUAGE_MODEL}
    tasks = [
        row | {"flagged": 0, "scene": row["scene"] if row["id"] in described else ""}
        for row in study.table("tasks")
        if row["id"] in wanted
    ]
    station.insert("tasks", tasks)
    parts = {("databases", t["database"]) for t in tasks} | {("schemas", t["domain"]) for t in tasks}
    station.insert(
        "kit",
        (
            row
            for row in study.table("kit")
            if (row["part"], row["name"]) in parts or (row["part"] == "prompts" and described)
        ),
    )
    for task in sorted(wanted & scripts.edited_tasks(study)):
        scripts.set_script(station, task, scripts.get_script(study, task))


def _copy_practice_keys(study: Study, station: Study, given: Sequence[Assignment]) -> None:
    practice = {each.item_id for each in given if each.kind == "practice"}
    for item in sorted(practice - {each.item_id for each in given if each.kind == "scored"}):
        for row in study.table("keys", "benchmark = ? and item = ? order by version desc limit 1", *item):
            if is_task(item[0]):
                row["value"] = to_json(json.loads(row["value"]) | {"analysis": "", "seen": []})
            station.insert("keys", [row | {"version": 1, "origin": "import", "reason": ""}])


def _copy_subjects(study: Study, station: Study, share: Share) -> None:
    assignments.deal(station, share.subjects)
    for code in share.subjects:
        station.insert("milestones", study.table("milestones", "subject = ?", code))
    for given in share.clip_of:
        for attempt in study.table("attempts", "assignment = ?", given.id):
            station.insert("attempts", [attempt])
            station.insert("events", study.table("events", "attempt = ?", attempt["id"]))


def _copy_annotators(study: Study, station: Study, share: Share) -> None:
    annotation.add_to_queues(station, share.annotators)
    for code, queue in share.annotators.items():
        own = {*queue, *share.aside}
        for table in ("segment_changes", "note_changes"):
            changes = study.table(table, "origin = 'annotator' and owner = ? order by rowid", code)
            station.insert(table, (row for row in changes if row["clip"] in own))
    if study.settings.offer_imported:
        annotated, offered = (
            share.annotated.difference(share.aside),
            study.table("segments", "origin = 'imported'"),
        )
        station.insert("segment_changes", (r | {"author": ""} for r in offered if r["clip"] in annotated))


def _copy_codebook(study: Study, station: Study, share: Share) -> None:
    """Of gold, only the examples and the training clips' present labels."""
    settings = study.settings
    station.settings.definitions, station.settings.examples = settings.definitions, settings.examples
    station.settings.aside = {clip: each for clip, each in settings.aside.items() if clip in share.aside}
    for clip in annotation.training_clips(study):
        change_segments(station, GOLD, "", put=get_segments(study, GOLD, clip))
        change_notes(station, GOLD, "", {clip: replace(get_notes(study, GOLD, clip), remark="")})


def note_pack(study: Study, station: str, share: Share) -> None:
    """The first outside a pilot freezes the protocol."""
    with study.writing():
        keep_terms(study, get_protocol(study))
        if share.annotators or share.subjects.keys() - pilot_subjects(study):
            study.settings.first_packed = study.settings.first_packed or now()
        study.insert(
            "packs",
            (
                {"station": station, "person": code, "at": now()}
                for code in {*share.subjects, *share.annotators}
            ),
        )


def packed_people(study: Study) -> set[str]:
    """Format 1 did not record whom it packed for, so it may have been anyone in its deal."""
    sql = "select person from packs union select id from people where wave = 'format-1' and ?"
    first = study.settings.first_packed
    is_older = bool(
        first and first < (study.value("select min(at) from history where kind = 'migration'") or "")
    )
    return {code for (code,) in study.rows(sql, is_older)}


def completion_code(station: str, person: str) -> str:
    """What a station shows once that person has finished. The study can work it out beforehand."""
    code = content_id("completion", station, person)[:8].upper()
    return f"{code[:4]}-{code[4:]}"


@dataclass(frozen=True)
class Pack:
    station: str
    person: str
    at: str
    returned: str | None


def packs(study: Study) -> list[Pack]:
    return Stored(Pack).select(study, "packs", "true order by at")


def keep_only_work(station: Study) -> None:
    """Empties a copy of a station of all that a merge does not need, so that it is small enough to send."""
    stamps = [(its_print, *item) for item, its_print in item_prints(station).items()]
    with station.writing():
        station.write_each(
            """update attempts set item_print = ? where item_print is null
                and assignment in (select id from assignments where benchmark = ? and item = ?)""",
            stamps if station.value("select 1 from attempts where item_print is null") else (),
        )
        for table in ("keys", "tasks", "kit", "cues", "scripts"):
            station.write(f"delete from {table}")
        for table in ("segment_changes", "note_changes"):
            station.write(f"delete from {table} where origin != 'annotator'")
    station.rows("vacuum")
