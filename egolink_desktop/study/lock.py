"""This module holds locks that outlast a transaction. The system ends them with the process, so none gets stuck."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.study.backups import backup_folder


@contextmanager
def locked(study_path: Path, name: str, refusal: UserError | None = None) -> Iterator[None]:
    """Hold the study's lock of this name. If someone else has it, raise `refusal`, or without one, wait."""
    from filelock import FileLock, Timeout

    lock = FileLock(backup_folder(study_path) / f".{name}", timeout=0 if refusal else -1, thread_local=False)
    # Where no lock can be made, as in a read-only folder, the study can still be looked at.
    with suppress(OSError):
        try:
            backup_folder(study_path).mkdir(exist_ok=True)
            lock.acquire()
        except Timeout as error:
            raise refusal or error from error
    try:
        yield
    finally:
        lock.release()


def window_lock(study_path: Path) -> AbstractContextManager[None]:
    """Return the lock that keeps a study to one window."""
    cause = UserError("the study is open in another window; close it there first")
    return locked(study_path, "window", cause.at(study_path))
