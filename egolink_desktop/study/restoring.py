"""This module puts a backup in a study's place."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.replacing import refuse_if_in_use, writing_to
from egolink_desktop.study import backups
from egolink_desktop.study.connection import SUFFIX, StudyLost, damaged, is_study, journal_of
from egolink_desktop.study.file import Study
from egolink_desktop.study.lock import locked, window_lock
from egolink_desktop.study.people import withdrawal_hashes
from egolink_desktop.study.withdrawal import erase


def restore(
    path: Path, backup: Path, note: Callable[[Study, Path | None], object] | None = None
) -> Path | None:
    """Put a backup in a study's place, and return where the file that it replaced is kept, if there was one.

    `note` is given the restored study and that copy, before the one takes the other's place.
    """
    path = path.resolve()
    if not backup.is_file():
        raise UserError("there is no such backup").at(backup)
    if path.exists() and not is_study(path) and (path.suffix != SUFFIX or path.is_dir()):
        raise UserError("this is not an EgoLink study").at(path)
    if path.exists() and not os.access(path, os.W_OK):
        raise UserError("the study cannot be written; is it read-only, or its disk full?").at(path)
    with window_lock(path), locked(path, "change"), backups.drafting(path, path) as draft:
        refuse_if_in_use(path)
        shutil.copyfile(backup, draft)
        with _checked(draft, backup) as restored:
            kept, hashes = _keep_present(path, restored, backup)
            for other in backups.list_backups(path):
                hashes |= _withdrawal_hashes_in(other, restored.settings.study_id)
            if hashes - withdrawal_hashes(restored):
                erase(restored, hashes)
            if note:
                note(restored, kept)
        with writing_to(path):
            # A journal left by the old file would be played into the new one.
            journal_of(path).unlink(missing_ok=True)
    return kept


def _checked(draft: Path, backup: Path) -> Study:
    try:
        with Study.open(draft, is_copy=True) as study:
            _require_sound(study)
    except StudyLost as error:
        raise UserError("this backup is damaged, or is not a study; choose another").at(backup) from error
    return Study.open(draft, is_copy=True)


def _require_sound(study: Study) -> None:
    if study.value("pragma integrity_check") != "ok":
        raise damaged(study.path)


def _keep_present(path: Path, restored: Study, backup: Path) -> tuple[Path | None, set[str]]:
    """Back up the file that is about to be replaced. Return the copy, and the hashes that can be read in it."""
    hashes: set[str] = set()
    if not path.exists():
        return None, hashes
    try:
        with Study.open(path) as present:
            own, other = present.settings, restored.settings
            if own.study_id != other.study_id or bool(own.pack_id) != bool(other.pack_id):
                raise UserError("this is a copy of another study or pack").at(backup)
            hashes = withdrawal_hashes(present)
            _require_sound(present)
            return backups.back_up(present, "before-restore"), hashes
    except StudyLost:
        return backups.keep_damaged(path), hashes


def _withdrawal_hashes_in(backup: backups.Backup, study_id: str) -> set[str]:
    if backup.occasion != "damaged":
        with suppress(UserError), Study.open(backup.path, is_copy=True) as study:
            if study.settings.study_id == study_id:
                return withdrawal_hashes(study)
    return set()
