"""Starting the application."""

import sys
from pathlib import Path

from PySide6.QtCore import QSettings

from egolink_desktop.model.errors import UserError
from egolink_desktop.ui.errors import ErrorReporter
from egolink_desktop.ui.finder import Application
from egolink_desktop.ui.language import apply_language, chosen_language
from egolink_desktop.ui.theme import apply_theme
from egolink_desktop.ui.window import MainWindow


def _first_window(study_path: Path | None, person: str | None) -> MainWindow:
    """Open the first window. A study that cannot be opened is explained on the screen, as there may be no terminal."""
    try:
        window = MainWindow(study_path, person)
    except UserError as error:
        if person:  # their window must not lead to other studies
            raise
        window = MainWindow()
        ErrorReporter(window).install().report(error)
    else:
        ErrorReporter(window).install()
    return window


def run(study_path: Path | None, person: str | None) -> None:
    app = Application(sys.argv[:1])
    app.setOrganizationName("egolink-desktop")
    app.setApplicationName("egolink-desktop")
    apply_language(app, chosen_language())
    apply_theme(app, str(QSettings().value("theme", "dark")))
    window = _first_window(study_path, person)
    window.show()
    app.exec()
