"""Filling a station's file. It starts empty and gets only what is named here, so nothing else can leak."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.model.attention import attention_question
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import TRACK2, ItemId
from egolink_desktop.model.segments import SUBTITLES
from egolink_desktop.model.work import LANGUAGE_MODEL, WITH_SUBTITLES, Assignment
from egolink_desktop.study import annotation, assignments, clips, people, scripts
from egolink_desktop.study.file import Study, new_id, now, to_json
from egolink_desktop.study.rows import rows_of

STATION_PEOPLE = "station_people"  # the setting that lists each code and role that it was packed for
_SETTINGS = ("study_id", "simulated", "emotions", annotation.OFFER_IMPORTED, "customer_model")


@dataclass(frozen=True)
class Share:
    """What some people have to do."""

    subjects: dict[str, list[Assignment]]
    annotators: dict[str, list[str]]
    clip_of: dict[Assignment, str]

    @property
    def annotated(self) -> set[str]:
        return {clip for queue in self.annotators.values() for clip in queue}

    @property
    def clips(self) -> set[str]:
        return self.annotated.union(self.clip_of.values())


def refuse_station(study: Study) -> None:
    if study.setting("station"):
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
    sql = "select benchmark, id, clip from questions union all select ?, id, clip from tasks"
    shown = {(benchmark, item): clip for benchmark, item, clip in study.rows(sql, TRACK2)}
    clip_of = {
        given: attention_question(given).clip if given.kind == "attention" else shown[_item(given)]
        for queue in subjects.values()
        for given in queue
    }
    return Share(subjects, annotators, clip_of)


def fill_station(study: Study, station: Study, share: Share, placed: Sequence[Clip]) -> None:
    """`placed` are the share's clips, as the station will find them."""
    roles = [(code, "subject") for code in share.subjects] + [(c, "annotator") for c in share.annotators]
    with station.writing():
        for name in _SETTINGS:
            station.insert("settings", rows_of(study, "settings", "name = ?", name), replace=True)
        station.set_setting("station", new_id())
        station.set_setting(STATION_PEOPLE, roles)
        station.insert("people", ({"id": code, "role": role} for code, role in roles))
        latest = rows_of(study, "protocols", "version = (select max(version) from protocols)")
        station.insert("protocols", (row | {"version": 1, "reason": ""} for row in latest))
        clips.add_clips(station, placed)
        _copy_cues(study, station, share)
        _copy_questions(study, station, list(share.clip_of))
        _copy_tasks(study, station, list(share.clip_of))
        _copy_practice_keys(study, station, list(share.clip_of))
        _copy_subjects(study, station, share)
        _copy_annotators(study, station, share)


def note_first_pack(study: Study) -> None:
    """It freezes the protocol."""
    if not study.setting("first_packed"):
        study.set_setting("first_packed", now())


def _item(given: Assignment) -> ItemId:
    return given.benchmark, given.item


def _copy_cues(study: Study, station: Study, share: Share) -> None:
    subtitled = {clip for given, clip in share.clip_of.items() if given.condition.endswith(WITH_SUBTITLES)}
    annotated = share.annotated
    station.insert(
        "cues",
        (
            row
            for row in rows_of(study, "cues")
            if row["clip"] in annotated or (row["clip"] in subtitled and row["lane"].startswith(SUBTITLES))
        ),
    )


def _copy_questions(study: Study, station: Study, given: Sequence[Assignment]) -> None:
    wanted = set(map(_item, given))
    station.insert(
        "questions", (q for q in rows_of(study, "questions") if (q["benchmark"], q["id"]) in wanted)
    )


def _copy_tasks(study: Study, station: Study, given: Sequence[Assignment]) -> None:
    wanted = {each.item for each in given if each.benchmark == TRACK2}
    # A scene's description says what is to be seen in the clip, and only a language model reads it.
    described = {each.item for each in given if each.condition == LANGUAGE_MODEL}
    tasks = [
        row | {"flagged": 0, "scene": row["scene"] if row["id"] in described else ""}
        for row in rows_of(study, "tasks")
        if row["id"] in wanted
    ]
    station.insert("tasks", tasks)
    parts = {("databases", t["database"]) for t in tasks} | {("schemas", t["domain"]) for t in tasks}
    station.insert(
        "kit",
        (
            row
            for row in rows_of(study, "kit")
            if (row["part"], row["name"]) in parts or (row["part"] == "prompts" and described)
        ),
    )
    for task in sorted(wanted & scripts.edited_tasks(study)):
        scripts.set_script(station, task, scripts.get_script(study, task))


def _copy_practice_keys(study: Study, station: Study, given: Sequence[Assignment]) -> None:
    practice = {_item(each) for each in given if each.kind == "practice"}
    for item in sorted(practice - {_item(each) for each in given if each.kind == "scored"}):
        for row in rows_of(study, "keys", "benchmark = ? and item = ? order by version desc limit 1", *item):
            if item[0] == TRACK2:
                row["value"] = to_json(json.loads(row["value"]) | {"analysis": "", "seen": []})
            station.insert("keys", [row | {"version": 1, "origin": "import"}])


def _copy_subjects(study: Study, station: Study, share: Share) -> None:
    assignments.deal(station, share.subjects)
    for code in share.subjects:
        station.insert("milestones", rows_of(study, "milestones", "subject = ?", code))
    for given in share.clip_of:
        for attempt in rows_of(study, "attempts", "assignment = ?", given.id):
            station.insert("attempts", [attempt])
            station.insert("events", rows_of(study, "events", "attempt = ?", attempt["id"]))


def _copy_annotators(study: Study, station: Study, share: Share) -> None:
    annotation.add_to_queues(station, share.annotators)
    for code, queue in share.annotators.items():
        own = set(queue)
        for table in ("segment_changes", "note_changes"):
            changes = rows_of(study, table, "origin = 'annotator' and owner = ? order by rowid", code)
            station.insert(table, (row for row in changes if row["clip"] in own))
    if study.setting(annotation.OFFER_IMPORTED):
        annotated, offered = share.annotated, rows_of(study, "segments", "origin = 'imported'")
        station.insert("segment_changes", (r | {"author": ""} for r in offered if r["clip"] in annotated))
