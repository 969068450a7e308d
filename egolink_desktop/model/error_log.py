"""This module logs unexpected errors."""

import logging
from contextlib import closing, suppress
from pathlib import Path

from egolink_desktop import __version__

MOST_BYTES = 1_000_000


def log_error(error: BaseException) -> Path:
    """Log an error, and return the log's path. The file is open only meanwhile, since several processes share it."""
    from platformdirs import user_log_path

    path = user_log_path("egolink-desktop", appauthor=False) / "errors.log"
    details = {"msg": __version__, "exc_info": (type(error), error, error.__traceback__)}
    with suppress(OSError):  # on Windows a log that is open in a viewer cannot be renamed, and grows instead
        if path.stat().st_size > MOST_BYTES:
            path.replace(f"{path}.1")
    with suppress(OSError):  # a full disk must not hide the error itself
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(logging.FileHandler(path, encoding="utf-8", errors="backslashreplace")) as log:
            log.setFormatter(logging.Formatter("%(asctime)s EgoLink Desktop %(message)s"))
            log.handle(logging.makeLogRecord(details))
    return path
