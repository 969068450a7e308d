"""One window to a study."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.study.backups import backup_folder


class WindowLock:
    """An open transaction on an empty file. The system ends it with the process, so it is never left stuck."""

    def __init__(self, study_path: Path) -> None:
        self._connection: sqlite3.Connection | None = None
        folder = backup_folder(study_path)
        # Where no lock can be made, as in a read-only folder, the study can still be looked at.
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
        try:
            self._connection = sqlite3.connect(folder / ".lock", timeout=0)
            self._connection.execute("pragma journal_mode = off")
            self._connection.execute("begin exclusive")
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                cause = UserError("the study is open in another window; close it there first")
                raise cause.at(study_path) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
