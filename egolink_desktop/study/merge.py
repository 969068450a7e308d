"""Adding stations' work to their study. The result depends on which stations were merged, never on the order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from egolink_desktop.model.errors import Message
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.study import clips, items, people
from egolink_desktop.study.file import Row, Study, to_json
from egolink_desktop.study.station_work import StationWork

_FORK = "~"  # joins an attempt's id to the number of a version that went another way


@dataclass
class Merged:
    responses: int = 0
    episodes: int = 0
    label_changes: int = 0
    conflicts: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class _Version:
    """An attempt as one file has it. Files share an attempt when one was copied or packed during it."""

    row: Row  # without its id
    events: list[Row]  # without their attempt

    def continues(self, other: "_Version") -> bool:
        same_end = all(self.row[name] == other.row[name] for name in ("finished", "outcome", "choice"))
        return self.events[: len(other.events)] == other.events and (same_end or not other.row["outcome"])

    @property
    def fullness(self) -> tuple[bool, int, int, float, str]:
        filled = sum(value is not None for value in self.row.values())
        return bool(self.row["outcome"]), len(self.events), filled, self.row["seconds"] or 0, self.text

    @property
    def precedence(self) -> tuple[bool, str, str, str]:
        return not self.row["outcome"], self.row["started"], self.row["finished"] or "", self.text

    @property
    def text(self) -> str:
        return to_json([self.row, self.events])


def merge_work(study: Study, stations: Sequence[StationWork], progress: Progress = unwatched) -> Merged:
    merged, codes = Merged(), set()
    with study.writing():
        before = items.counts(study)
        for done, station in enumerate(stations):
            progress(done, len(stations))
            codes |= _take(study, station, merged)
        after = items.counts(study)
        merged.responses = after["responses"] - before["responses"]
        merged.episodes = after["episodes"] - before["episodes"]
        merged.conflicts = [conflict for code in sorted(codes) for conflict in _conflicts(study, code)]
    return merged


def _take(study: Study, station: StationWork, merged: Merged) -> set[str]:
    """Returns whose work it took."""
    own = [(code, role) for code, role in station.people if not people.has_withdrawn(study, code)]
    study.insert("people", ({"id": code, "role": role} for code, role in own))
    subjects = {code for code, role in own if role == "subject"}
    annotators = {code for code, role in own if role == "annotator"}
    study.insert("milestones", (row for row in station.tables["milestones"] if row["subject"] in subjects))
    left_out = _take_attempts(study, station, subjects)
    known_clips = clips.sources(study)
    for table in ("segment_changes", "note_changes"):
        taken = []
        for row in station.tables[table]:
            if row["origin"] != "annotator":
                continue
            if row["owner"] in annotators and row["clip"] in known_clips:
                taken.append(row | {"station": row["station"] or station.id})
            else:
                left_out[row["owner"]] += 1
        merged.label_changes += study.insert(table, taken)
    merged.warnings += _warnings(study, station, left_out)
    return subjects | annotators


def _take_attempts(study: Study, station: StationWork, subjects: set[str]) -> Counter[str]:
    """Returns how many it left out, by subject."""
    known = items.item_clips(study)
    assignments = {row["id"]: row for row in station.tables["assignments"]}
    left_out = Counter[str]()
    taken = []
    for attempt in station.tables["attempts"]:
        given = assignments[attempt["assignment"]]
        is_known = given["kind"] == "attention" or (given["benchmark"], given["item"]) in known
        if given["subject"] in subjects and is_known:
            taken.append(attempt)
        else:
            left_out[given["subject"]] += 1
    # Queues are the study's business: one that it has keeps its place, and another gets none.
    study.insert("assignments", (assignments[each["assignment"]] | {"position": None} for each in taken))
    stored = {attempt for (attempt,) in study.rows("select id from attempts")}
    fresh = [each for each in taken if _FORK not in each["id"] and each["id"] not in stored]
    study.insert("attempts", fresh)
    study.insert(
        "events", (e | {"attempt": each["id"]} for each in fresh for e in station.events.get(each["id"], ()))
    )
    for attempt in taken:
        if _FORK in attempt["id"] or attempt["id"] in stored:
            _take_attempt(study, dict(attempt), station.events.get(attempt["id"], []))
    return left_out


def _take_attempt(study: Study, row: Row, events: list[Row]) -> None:
    """Keeps every version that no other continues. The one finished first has the id that sorts first."""
    root = row.pop("id").partition(_FORK)[0]
    family = ("assignment = ? and (id = ? or id like ?)", row["assignment"], root, f"{root}{_FORK}%")
    stored = []
    for found in study.table("attempts", f"{family[0]} order by id", *family[1:]):
        its_events = study.table("events", "attempt = ? order by number", found.pop("id"))
        for event in its_events:
            del event["attempt"]
        stored.append(_Version(found, its_events))
    kept: list[_Version] = []
    for version in sorted([*stored, _Version(row, events)], key=lambda each: each.fullness, reverse=True):
        if not any(other.continues(version) for other in kept):
            kept.append(version)
    kept.sort(key=lambda each: each.precedence)
    if kept == stored:
        return
    study.write(f"delete from attempts where {family[0]}", *family[1:])
    for number, version in enumerate(kept):
        attempt = f"{root}{_FORK}{number:03}" if number else root
        study.insert("attempts", [version.row | {"id": attempt}])
        study.insert("events", (event | {"attempt": attempt} for event in version.events))


def _warnings(study: Study, station: StationWork, left_out: Counter[str]) -> Iterable[Message]:
    if any(people.has_withdrawn(study, code) for code, _ in station.people):
        yield Message(
            "{file} still holds someone who has withdrawn. Their work was left out; withdraw them there too.",
            file=station.path,
        )
    for code, count in sorted(left_out.items()):
        if not people.has_withdrawn(study, code):
            yield Message(
                "{file} has work by {code} that it was not packed for. Records left out: {count}.",
                file=station.path,
                code=code,
                count=count,
            )
    for (code,) in study.rows("select distinct id from people order by id") if station.tombstones else ():
        if people.tombstone(study, code) in station.tombstones:
            yield Message(
                "{code} was withdrawn on {file}. Withdraw them from this study too.",
                code=code,
                file=station.path,
            )


def _conflicts(study: Study, code: str) -> Iterable[Message]:
    theirs = "attempts join assignments on assignment = assignments.id where subject = ?"
    twice = study.rows(
        f"select 1 from {theirs} and outcome is not null group by assignment having count(*) > 1", code
    )
    if twice:
        yield Message(
            "{code} worked on more than one station. Items answered more than once: {count}. Every record "
            "is kept, and the earliest is scored.",
            code=code,
            count=len(twice),
        )
    elif study.value(f"select count(distinct station) from {theirs} and station != ''", code) > 1:
        yield Message("{code} worked on more than one station, and answered no item twice.", code=code)
    sql = """
        select 1 from (
            select clip, segment, revision, station from segment_changes where origin = 'annotator' and owner = ?
            union all
            select clip, '', revision, station from note_changes where origin = 'annotator' and owner = ?
        ) group by clip
        having count(distinct nullif(station, '')) > 1 or count(*) > count(distinct segment || '/' || revision)"""
    if shared := study.rows(sql, code, code):
        yield Message(
            "{code} worked on more than one station. Clips changed on both: {count}. Every change is "
            "kept, so look for doubled segments.",
            code=code,
            count=len(shared),
        )
