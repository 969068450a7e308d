"""The log of unexpected errors."""

import logging
from contextlib import closing, suppress
from pathlib import Path

from egolink_desktop import __version__


def log_error(error: BaseException) -> Path:
    """Returns the log's path. The file is open only meanwhile, since several processes share it."""
    from logging.handlers import RotatingFileHandler

    from platformdirs import user_log_path

    path = user_log_path("egolink-desktop", appauthor=False) / "errors.log"
    details = {"msg": __version__, "exc_info": (type(error), error, error.__traceback__)}
    with suppress(OSError):  # a full disk must not hide the error itself
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(path, maxBytes=500_000, backupCount=2, encoding="utf-8")) as log:
            log.setFormatter(logging.Formatter("%(asctime)s EgoLink Desktop %(message)s"))
            log.handle(logging.makeLogRecord(details))
    return path
