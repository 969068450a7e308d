"""This module opens a study for one window at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.study.backups import list_backups
from egolink_desktop.study.file import Study, is_backup
from egolink_desktop.study.lock import window_lock


@contextmanager
def opened_alone(path: Path, before_locking: Callable[[Study], object]) -> Iterator[Study]:
    """Open a study and keep other windows out. In `before_locking`, a window that has it already can let it go."""
    if is_backup(path):
        raise UserError("this is a backup; restore it, or copy it out of this folder to open it").at(path)
    with Study.open(path) as study:
        before_locking(study)
        with window_lock(study.path):
            yield study


def has_backups(path: Path) -> bool:
    return bool(list_backups(path))
