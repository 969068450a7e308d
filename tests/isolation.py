"""Keeps tests, and the programs that they start, away from the user's own folders and settings."""

import os
from pathlib import Path

# What platformdirs reads on Windows, where the cache, data and logs are all below the first.
_WINDOWS = ("WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA")
_LINUX_AND_MACOS = ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")


def folder_variables(home: Path | str) -> dict[str, str]:
    variables = {name: str(Path(home, name)) for name in (*_WINDOWS, *_LINUX_AND_MACOS)}
    return variables | {"HOME": str(home)}  # macOS keeps logs below this


def keep_settings_in(home: Path | str) -> None:
    """No variable moves the registry or macOS's preferences, so each process with a window calls this."""
    from PySide6.QtCore import QSettings

    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))


def isolate(home: Path | str) -> None:
    """For a whole process."""
    os.environ.update(folder_variables(home))
    keep_settings_in(home)
