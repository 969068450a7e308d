"""Opening a study, and the transactions that change it."""

import itertools
import json
import os
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from sqlite_utils import Database

from egolink_desktop.model.benchmarks import Benchmarks, benchmarks_with
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.replacing import replacing, writing_to
from egolink_desktop.study.clock import instant
from egolink_desktop.study.schema import APPLICATION_ID, MIGRATIONS
from egolink_desktop.study.settings import Settings

SUFFIX = ".egolink"
Row = dict[str, Any]
_ENCODER = json.JSONEncoder(ensure_ascii=False)
_open_paths: list[Path] = []
# The rollback journal is kept, rather than WAL, so that the one file is whole after every act. Deleting the
# journal is the commit, which only "extra" syncs; and on macOS only "fullfsync" empties the disk's own cache.
_PRAGMAS = ("fullfsync = on", "synchronous = extra", "foreign_keys = on", "secure_delete = on")
CACHE = (
    "cache_size = -64000"  # kibibytes at most; with the usual 2,000, a large study's joins read pages again
)
BUSY_SECONDS = 30  # for which a write waits for another program's


class StudyLost(UserError):
    """The study is damaged or gone, so a backup would help."""

    def __init__(self, path: Path, cause: UserError) -> None:
        super().__init__("{file}: {cause}", file=path, cause=cause.message)
        self.path = path


def damaged(path: Path) -> StudyLost:
    return StudyLost(path, UserError("the study is damaged; restore a backup"))


def is_backup(path: Path) -> bool:
    return path.resolve().parent.name.endswith(f"{SUFFIX}.backups")


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def new_id() -> str:
    return uuid.uuid4().hex


def new_ids() -> Iterator[str]:
    """Yield ids in a row from a random start. An index takes many of these far more quickly than random ones."""
    return map("{:032x}".format, itertools.count(uuid.uuid4().int))


def now() -> str:
    return instant().isoformat(timespec="microseconds")


def to_json(value: object) -> str:
    return _ENCODER.encode(value)


def listed(row: Row, columns: str, **others: object) -> Row:
    """Return just these columns of a row, and the others given. Whatever leaves the study is made this way."""
    return {name: row[name] for name in columns.split()} | others


def is_study(path: Path) -> bool:
    """Read the header alone, so that another program's file is never touched."""
    try:
        return _has_header(path)
    except OSError:
        return False


def _has_header(path: Path) -> bool:
    # On POSIX, closing any handle on a file drops the locks that this process's connections hold on it.
    if path.resolve() in _open_paths:
        return True
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:72]) == APPLICATION_ID


class Study:
    """This is an open study. It belongs to the thread that opened it."""

    def __init__(self, path: Path) -> None:
        """Use `open` or `create`."""
        self.path = path.resolve()
        # `as_uri` would make a network drive's server the URI's authority, which SQLite refuses.
        self.uri = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        with self.explained():
            connection = sqlite3.connect(self.uri, uri=True, timeout=BUSY_SECONDS)
            self.db = Database(connection, execute_plugins=False)
        self.settings = Settings(self)
        self.kept: dict[object, Any] = {}  # in memory, for as long as it is open: such as what can be undone
        self.is_copy = False  # a draft or a backup, which nobody else is using
        self.change_at = ""  # the time of the organizer's change that is under way
        self._closed = False
        _open_paths.append(self.path)

    @classmethod
    def open(cls, path: Path, *, is_copy: bool = False, read_only: bool = False) -> Self:
        """Open a study. An older one is backed up and migrated, or only migrated if it `is_copy`.

        One that is `read_only`, or cannot be written, is migrated in memory and stays as it is on the disk.
        """
        if not path.exists():
            raise StudyLost(path, UserError("there is no such study"))
        try:
            if not (path.is_file() and _has_header(path)):
                raise StudyLost(path, UserError("this is not an EgoLink study"))
        except OSError as error:  # such as another program's lock, which is no reason to offer a backup
            raise UserError("cannot be read ({reason})", reason=error.strerror).at(path) from error
        return cls(path)._prepared(
            is_copy or is_backup(path),
            read_only or not all(os.access(each, os.W_OK) for each in (path, path.resolve().parent)),
        )

    @classmethod
    def create(cls, path: Path) -> Self:
        with cls.drafted(path):
            pass
        return cls.open(path)

    @classmethod
    @contextmanager
    def drafted(cls, path: Path) -> Iterator[Self]:
        """Yield a new study, which appears at `path` only once the block has filled it."""
        if path.exists():
            raise UserError("a file of this name already exists").at(path)
        with writing_to(path), replacing(path, is_new=True) as draft:
            draft.touch()
            with cls(draft)._prepared(is_copy=True) as study:
                study.settings.study_id = new_id()
                yield study
            if not path.exists():
                journal_of(path).unlink(missing_ok=True)  # a deleted study's would be played into this one

    def _prepared(self, is_copy: bool, read_only: bool = False) -> Self:
        self.is_copy = is_copy
        try:
            for pragma in (*_PRAGMAS, CACHE):
                self.rows(f"pragma {pragma}")
            if read_only and self.value("pragma user_version") < len(MIGRATIONS):
                self._move_to_memory()
            self._migrate(is_copy or read_only)
            self.rows(f"pragma query_only = {int(read_only)}")
        except BaseException:
            self.close()
            raise
        return self

    def _move_to_memory(self) -> None:
        with self.explained(), closing(self.db.conn) as on_disk:
            self.db = Database(sqlite3.connect(":memory:"), execute_plugins=False)
            on_disk.backup(self.db.conn)

    def _migrate(self, is_copy: bool) -> None:
        version = self.value("pragma user_version")
        if version > len(MIGRATIONS):
            raise UserError("this study needs a newer version of EgoLink Desktop").at(self.path)
        if version < len(MIGRATIONS) and not is_copy:
            from egolink_desktop.study.backups import back_up_if_changed

            back_up_if_changed(self, "before-migration")
        for number, migration in enumerate(MIGRATIONS[version:], version + 1):
            with self.writing():
                if self.value("pragma user_version") < number:  # unless another program was quicker
                    migration(self.db)
                    self.db.execute(f"pragma user_version = {number}")

    def close(self) -> None:
        self.db.conn.close()
        if not self._closed:
            self._closed = True
            _open_paths.remove(self.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def now(self) -> str:
        """Return the time to store with a row. All rows of one change get the same, which ties them to its entry."""
        return self.change_at or now()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def benchmarks(self) -> Benchmarks:
        return benchmarks_with(self.settings.benchmarks)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn trouble with the disk or the file into a message. Mistakes in SQL stay as they are."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0)
            match code & 0xFF:
                case sqlite3.SQLITE_FULL:
                    cause = UserError("the disk is full; make room and try again")
                case sqlite3.SQLITE_BUSY:
                    cause = UserError("another program is using the study; try again when it has finished")
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    raise damaged(self.path) from error
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR:
                    if not self.path.exists():
                        cause = UserError("the study has been moved or deleted; put it back and try again")
                        raise StudyLost(self.path, cause) from error
                    if code == sqlite3.SQLITE_READONLY_DBMOVED:
                        cause = UserError("the study’s file has been replaced; close it and open it again")
                    else:
                        cause = UserError("the study cannot be written; is it read-only, or its disk full?")
                case _:
                    raise
            raise cause.at(self.path) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Run the block as one transaction: all of it is on the disk when the block ends, or none of it."""
        connection = self.db.conn
        with self.explained():
            if connection.in_transaction:
                yield
                return
            # A deferred one that has read already does not wait for another writer, but fails at once.
            connection.execute("begin immediate")
            try:
                yield
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def write(self, sql: str, *values: object) -> None:
        with self.writing():
            self.db.execute(sql, values)

    def write_each(self, sql: str, rows: Iterable[Sequence[object] | Row]) -> None:
        with self.writing():
            self.db.conn.executemany(sql, rows)

    def insert(self, table: str, rows: Iterable[dict[str, Any]], *, replace: bool = False) -> int:
        """Add rows that have the same keys in the same order, and return how many were new. `replace` overwrites."""
        listed = list(rows)
        if not listed:
            return 0
        names = ", ".join(f'"{name}"' for name in listed[0])
        slots, values = ", ".join("?" * len(listed[0])), (tuple(row.values()) for row in listed)
        # "or ignore" would pass over a row that lacks a required value too.
        verb, ending = ("insert or replace", "") if replace else ("insert", "on conflict do nothing")
        with self.writing():
            return self.db.conn.executemany(
                f"{verb} into {table} ({names}) values ({slots}) {ending}", values
            ).rowcount

    def rows(self, sql: str, *values: object) -> Sequence[Any]:
        with self.explained():
            return self.db.execute(sql, values).fetchall()

    def table(self, name: str, where: str = "true", *values: object) -> list[Row]:
        with self.explained():
            cursor = self.db.execute(f"select * from {name} where {where}", values)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, found, strict=True)) for found in cursor]

    def value(self, sql: str, *values: object) -> Any:
        found = self.rows(sql, *values)
        return found[0][0] if found else None

    def stored_folder(self, folder: Path) -> str:
        """Return a folder's path as it is stored: relative if it is beside or below the study, so that they can move
        together.
        """
        folder = folder.resolve()
        inside = folder.is_relative_to(self.path.parent)
        return (folder.relative_to(self.path.parent) if inside else folder).as_posix()
