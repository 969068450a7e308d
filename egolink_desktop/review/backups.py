"""This module backs up a study while it is open, and finds the backups that can be restored."""

import os
from contextlib import suppress
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.study.backups import Backup, back_up_if_changed, backup_folder, list_backups
from egolink_desktop.study.file import Study


def can_back_up(study: Study) -> bool:
    return os.access(study.path.parent, os.W_OK)


def back_up(study: Study, occasion: str) -> None:
    """Back the study up, unless its newest backup is the same."""
    back_up_if_changed(study, occasion)


def rescue(study: Study) -> None:
    """Back up a study whose file was deleted, through the connection that still has it open."""
    if not study.path.exists():
        with suppress(UserError):
            back_up(study, "rescued")


def backups_of(study_path: Path, *, with_damaged: bool) -> list[Backup]:
    """Return the study's backups, newest first. It is an error if there are none."""
    found = [each for each in list_backups(study_path) if with_damaged or each.occasion != "damaged"]
    if not found:
        raise UserError("this study has no backups").at(study_path)
    return found


def find_backup(study_path: Path, backup: Path) -> Path:
    """Return the path of a backup, which may be given by its name alone."""
    named = backup_folder(study_path) / backup
    return named if not backup.exists() and named.exists() else backup
