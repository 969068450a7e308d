"""Adding stations' work to their study. The result depends on which stations were merged, never on the order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from egolink_desktop.model.errors import Message
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.work import Attempt
from egolink_desktop.study import attempts, clips, items, people
from egolink_desktop.study.file import Row, Study, now, to_json
from egolink_desktop.study.fitting import Fitting
from egolink_desktop.study.station_work import StationWork

_FORK = "~"  # joins an attempt's id to the number of a version that went another way


@dataclass
class Merged:
    responses: int = 0
    episodes: int = 0
    label_changes: int = 0
    set_aside: list[Attempt] = field(default_factory=list)  # of these stations
    is_news: bool = False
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
    def precedence(self) -> tuple[bool, int, str, str, str]:
        return (
            not self.row["outcome"],
            self.row["misdated"],
            self.row["started"],
            self.row["finished"] or "",
            self.text,
        )

    @property
    def text(self) -> str:
        return to_json([self.row, self.events])


def merge_work(
    study: Study, stations: Sequence[StationWork], progress: Progress = unwatched, *, trust: bool = False
) -> Merged:
    """With `trust`, attempts count although their clip's file, deal or protocol is not the study's."""
    merged, codes = Merged(), set()
    with study.writing():
        before, writes, fitting = items.counts(study), study.db.conn.total_changes, Fitting(study)
        for done, station in enumerate(stations):
            progress(done, len(stations))
            codes |= _take(study, station, fitting, merged)
        brought = {row["id"] for station in stations for row in station.tables["attempts"]}
        if trust:
            _trust(study, stations, brought)
        merged.is_news = study.db.conn.total_changes > writes
        returned = [(now(), station.id) for station in stations]
        study.write_each("update packs set returned = ? where station = ?", returned)
        merged.set_aside = [each for each in attempts.set_aside_attempts(study) if each.id in brought]
        after = items.counts(study)
        merged.responses = after["responses"] - before["responses"]
        merged.episodes = after["episodes"] - before["episodes"]
        merged.conflicts = [conflict for code in sorted(codes) for conflict in _conflicts(study, code)]
    return merged


def _take(study: Study, station: StationWork, fitting: Fitting, merged: Merged) -> set[str]:
    """Returns whose work it took."""
    own = [(code, role) for code, role in station.people if not people.has_withdrawn(study, code)]
    study.insert("people", ({"id": code, "role": role} for code, role in own))
    subjects = {code for code, role in own if role == "subject"}
    annotators = {code for code, role in own if role == "annotator"}
    study.insert("milestones", (row for row in station.tables["milestones"] if row["subject"] in subjects))
    study.insert("terms", (row for row in station.tables["terms"] if fitting.has_protocol(row["hash"])))
    left_out = _take_attempts(study, station, fitting, subjects)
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
    merged.warnings += _clock_warnings(station, fitting)
    return subjects | annotators


def _take_attempts(study: Study, station: StationWork, fitting: Fitting, subjects: set[str]) -> Counter[str]:
    """Returns how many it left out, by subject."""
    assignments, strays = {row["id"]: row for row in station.tables["assignments"]}, fitting.strays(station)
    stored = {row["id"]: row for row in study.table("attempts")}
    left_out, taken = Counter[str](), []
    for attempt in station.tables["attempts"]:
        given = assignments[attempt["assignment"]]
        if given["subject"] not in subjects:
            left_out[given["subject"]] += 1
        elif known := stored.get(attempt["id"].partition(_FORK)[0]):  # what the study decided about it stands
            taken.append(attempt | {name: known[name] for name in ("item_print", "set_aside", "misdated")})
        elif attempt["station"] or attempt["seconds"] is not None:  # an imported one was since removed here
            misfit = fitting.misfit(station, attempt, given, given["subject"] in strays)
            its_print = attempt["item_print"] or (
                misfit and station.item_prints.get((given["benchmark"], given["item"]))
            )
            misdated = int(
                attempt["station"] == station.id and fitting.is_behind(station, attempt["started"])
            )
            if attempt["outcome"] or not misfit:
                taken.append(attempt | {"item_print": its_print, "set_aside": misfit, "misdated": misdated})
    # Queues are the study's business: one that it has keeps its place, and another gets none.
    study.insert("assignments", (assignments[each["assignment"]] | {"position": None} for each in taken))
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


def _trust(study: Study, stations: Sequence[StationWork], brought: set[str]) -> None:
    for station in stations:
        study.insert("terms", station.tables["terms"])
    sql = (
        "update attempts set set_aside = null where id = ? and set_aside in ('other_clip', "
        "'other_deal', 'other_protocol')"
    )
    study.write_each(sql, [(attempt,) for attempt in brought])


def _clock_warnings(station: StationWork, fitting: Fitting) -> Iterable[Message]:
    times = [row["started"] for row in station.tables["attempts"] if row["station"] == station.id]
    if behind := sum(fitting.is_behind(station, at) for at in times):
        yield Message(
            "The clock of {file}’s computer was behind: {count} of its records are dated before it was packed. "
            "They are not taken for the earliest.",
            file=station.path,
            count=behind,
        )
    if ahead := sum(map(fitting.is_ahead, times)):
        yield Message(
            "The clock of {file}’s computer is ahead of this one’s: {count} of its records are dated in the future.",
            file=station.path,
            count=ahead,
        )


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
        if people.is_among(study, code, station.tombstones):
            yield Message(
                "{code} was withdrawn on {file}. Withdraw them from this study too.",
                code=code,
                file=station.path,
            )


def _conflicts(study: Study, code: str) -> Iterable[Message]:
    theirs = (
        "attempts join assignments on assignment = assignments.id where subject = ? and set_aside is null"
    )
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
