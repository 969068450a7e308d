"""Copies of a study, kept in a folder beside it."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.study.file import SUFFIX, Study

KEPT = 5  # for each occasion
DRAFT_SUFFIX = ".part"


def backup_folder(study: Study) -> Path:
    return study.path.with_name(f"{study.path.name}.backups")


def backups(study: Study, occasion: str = "") -> list[Path]:
    """Oldest first."""
    return sorted(backup_folder(study).glob(f"[!.]*{occasion}{SUFFIX}"))


def back_up(study: Study, occasion: str) -> Path:
    """A consistent copy, even while another connection writes. The oldest of this occasion make room."""
    path = backup_folder(study) / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}-{occasion}{SUFFIX}"
    draft = path.with_suffix(DRAFT_SUFFIX)
    try:
        path.parent.mkdir(exist_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as copy:
                study.db.conn.backup(copy)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        for old in [each for each in backups(study, f"Z-{occasion}") if each != path][: 1 - KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UserError("a backup cannot be written ({reason})", reason=reason).at(path.parent) from error
    return path
