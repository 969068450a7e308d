"""This module keeps copies of a study in a folder beside it."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import file_digest
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled
from egolink_desktop.model.replacing import DRAFT_MARK, replacing, sync
from egolink_desktop.study.clock import instant
from egolink_desktop.study.connection import SUFFIX, Connection, damaged, journal_of

KEPT = 5  # for each occasion
_NEVER_PRUNED = ("before-restore", "rescued", "damaged")  # each may be the only copy of some work
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_HEADER_BYTES = 100  # SQLite's counters in it differ between copies of the same pages
_ABANDONED_SECONDS = 3600


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    occasion: str


def backup_folder(study_path: Path) -> Path:
    study_path = study_path.resolve()
    return study_path.with_name(f"{study_path.name}.backups")


def backups(study: Connection) -> list[Path]:
    """Return every study file in the folder, whoever put it there. Oldest first."""
    return sorted(backup_folder(study.path).glob(f"[!.]*{SUFFIX}"))


def list_backups(study_path: Path) -> list[Backup]:
    """Return the backups that this program made, newest first. The study itself need not exist."""
    found = []
    for path in sorted(backup_folder(study_path).glob(f"*Z-*{SUFFIX}"), reverse=True):
        stamp, occasion = path.stem.split("-", 1)
        with suppress(ValueError):
            found.append(Backup(path, datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC), occasion))
    return found


def back_up(study: Connection, occasion: str) -> Path:
    """Make a consistent copy, even while another connection writes, and delete the oldest of this occasion."""
    with _new_backup(study.path, occasion) as (draft, path):
        copy_study(study, draft)
    return path


def back_up_if_changed(study: Connection, occasion: str) -> Path | None:
    """Back a study up unless its newest backup is the same. A damaged one raises, so it pushes no sound copy out."""
    with suppress(Cancelled):
        with _new_backup(study.path, occasion) as (draft, path):
            copy_study(study, draft)
            if not _is_sound(draft):
                raise damaged(study.path)
            if any(_digest(newest.path) == _digest(draft) for newest in list_backups(study.path)[:1]):
                raise Cancelled
        return path
    return None


def keep_damaged(study_path: Path) -> Path:
    """Copy a damaged study byte for byte, for whoever tries to recover it."""
    with _new_backup(study_path, "damaged") as (draft, path):
        shutil.copyfile(study_path, draft)
        if journal_of(study_path).exists():
            shutil.copyfile(journal_of(study_path), journal_of(path))
    return path


@contextmanager
def drafting(study_path: Path, path: Path) -> Iterator[Path]:
    """Yield a draft of `path`. It is among the backups, where a withdrawal finds it if the program is killed."""
    folder = backup_folder(study_path)
    try:
        folder.mkdir(exist_ok=True)
        for left in drafts_of(study_path):
            with suppress(OSError):  # one that is in use goes another time
                if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                    left.unlink()
        with replacing(path, folder) as draft:
            yield draft
            sync(draft)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(study_path) from error
        reason = error.strerror if isinstance(error, OSError) else error
        raise UserError("a backup cannot be written ({reason})", reason=reason).at(folder) from error


def drafts_of(study_path: Path) -> list[Path]:
    return list(backup_folder(study_path).glob(f".*{DRAFT_MARK}*"))


def copy_study(study: Connection, draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        # Writers wait while the study is read, so the sync comes afterwards.
        copy.execute("pragma synchronous = off")
        copy.execute("pragma journal_mode = off")
        study.db.conn.backup(copy)


def _is_sound(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as copy:
        return bool(copy.execute("pragma quick_check").fetchone() == ("ok",))


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(_HEADER_BYTES)
        return file_digest(file, "sha256").digest()


@contextmanager
def _new_backup(study_path: Path, occasion: str) -> Iterator[tuple[Path, Path]]:
    """Yield a new backup's draft and its final path, then delete the oldest backups of its occasion."""
    path = backup_folder(study_path) / f"{instant():{_STAMP}}-{occasion}{SUFFIX}"
    with drafting(study_path, path) as draft:
        yield draft, path
    alike = [each.path for each in list_backups(study_path) if each.occasion == occasion]
    for old in () if occasion in _NEVER_PRUNED else [each for each in alike if each != path][KEPT - 1 :]:
        with suppress(OSError):  # Windows keeps one that is open in a program; it goes another time
            old.unlink()
            journal_of(old).unlink(missing_ok=True)
