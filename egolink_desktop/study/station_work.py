"""Reading the work that was done on a station."""

import re
import shutil
import sqlite3
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.work import Role
from egolink_desktop.study.file import SUFFIX, Row, Study, is_study, journal_of
from egolink_desktop.study.people import tombstones
from egolink_desktop.study.schema import MIGRATIONS
from egolink_desktop.study.terms import all_terms, item_prints

MAX_BYTES, MAX_STATIONS = 500 * 2**20, 200
_NO_STATION = re.compile(
    r"\.backups[/\\]|(^|[/\\])\.[^./\\]"
)  # a backup, or a hidden file such as macOS adds
_TABLES = ("assignments", "attempts", "milestones", "segment_changes", "note_changes", "terms")
# SQLite checks its pages, not the values in them.
_UNSOUND_ROWS = """
    select exists (select 1 from pragma_foreign_key_check where "table" in ('attempts', 'events'))
    or exists (select 1 from events where not json_valid(data))
    or exists (select 1 from note_changes where boxes != '' and not json_valid(boxes))
    or exists (select 1 from milestones where not json_valid(value))
    or exists (
        select 1 from attempts join assignments on assignment = assignments.id
        left join questions on (questions.benchmark, questions.id) = (assignments.benchmark, item)
        where not json_valid(shown_order) or typeof(seconds) in ('text', 'blob') or choice < 0
            or (json_valid(choices) and choice >= json_array_length(choices))
    )"""


@dataclass(frozen=True)
class StationWork:
    path: Path
    id: str | None
    study_id: str
    people: Sequence[tuple[str, Role]]  # each code and role that it was packed for
    tombstones: set[str]
    packed_at: str  # empty in format 1
    item_prints: Mapping[ItemId, str]
    tables: dict[str, list[Row]]
    events: dict[str, list[Row]]  # by attempt


def read_stations(place: Path, study: Study) -> list[StationWork]:
    """`place` is a station's file or folder, or a zip that holds some."""
    if not place.exists():
        raise UserError("there is no such station").at(place)
    path = _file_in(place) if place.is_dir() else place
    try:
        found = (
            _read_zip(path) if path.suffix.lower() == ".zip" else [_read_copy(path, path, journal_of(path))]
        )
    except OSError as error:
        raise UserError("cannot be read ({reason})", reason=error.strerror).at(path) from error
    for work in found:
        if not work.id:
            raise UserError("this is a study, not a station that was packed from one").at(path)
        if work.study_id != study.settings.study_id:
            raise UserError("this station was packed from another study").at(path)
    return found


def _file_in(folder: Path) -> Path:
    found = [each for each in folder.glob(f"[!.]*{SUFFIX}") if each.is_file()]
    if not found:
        raise UserError("there is no station’s file in this folder").at(folder)
    if len(found) > 1:
        raise UserError("this folder has several study files; name the one to merge").at(folder)
    return found[0]


def _read_zip(path: Path) -> list[StationWork]:
    """The names in it only pick what to read. Nothing is unpacked under them."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = [
                name for name in archive.namelist() if name.endswith(SUFFIX) and not _NO_STATION.search(name)
            ]
            if not names:
                raise UserError("there is no station’s file in this zip").at(path)
            if len(names) > MAX_STATIONS:
                raise UserError("it holds more than {limit} stations", limit=MAX_STATIONS).at(path)
            return [
                _read_copy(path, zipfile.Path(archive, name), zipfile.Path(archive, f"{name}-journal"))
                for name in names
            ]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError) as error:
        raise UserError("this zip is damaged or locked; ask for it again").at(path) from error


def _copy(path: Path, file: Path | zipfile.Path, copy: Path) -> None:
    size = file.stat().st_size if isinstance(file, Path) else file.root.getinfo(file.at).file_size
    if size > MAX_BYTES:
        raise UserError("the file is larger than {limit} MiB", limit=MAX_BYTES >> 20).at(path)
    with file.open("rb") as opened, copy.open("wb") as out:
        shutil.copyfileobj(opened, out)


def _read_copy(path: Path, file: Path | zipfile.Path, journal: Path | zipfile.Path) -> StationWork:
    """A copy can be migrated, or recovered after a crash, while the station itself is never written to."""
    with TemporaryDirectory() as folder:
        _copy(path, file, copy := Path(folder) / "station")
        if not is_study(copy):
            raise UserError("this is not an EgoLink station").at(path)
        with copy.open("rb") as opened:
            if int.from_bytes(opened.read(64)[60:]) > len(MIGRATIONS):  # the header's `user_version`
                raise UserError("this station needs a newer version of EgoLink Desktop").at(path)
        if journal.exists():
            _copy(path, journal, journal_of(copy))
        damaged = UserError("this station’s file is damaged; copy it from its computer again").at(path)
        try:
            with Study.open(copy, is_copy=True) as station:
                if station.value("pragma quick_check") != "ok" or station.value(_UNSOUND_ROWS):
                    raise damaged
                return _read(station, path)
        except (UserError, TypeError, ValueError, sqlite3.Error) as error:
            raise damaged from error


def _read(station: Study, path: Path) -> StationWork:
    all_terms(station)  # raises if one is not a protocol
    events = defaultdict(list)
    for event in station.table("events", "true order by attempt, number"):
        events[event.pop("attempt")].append(event)
    return StationWork(
        path,
        station.settings.station,
        station.settings.study_id,
        station.settings.station_people,
        tombstones(station),
        station.settings.packed_at,
        item_prints(station),
        {table: station.table(table, "true order by rowid") for table in _TABLES},
        events,
    )
