"""Starting the application, and showing errors that nothing else caught."""

import logging
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from egolink_desktop.model.errors import UserError
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.theme import apply_theme
from egolink_desktop.ui.widgets import tell
from egolink_desktop.ui.window import MainWindow


def show_errors_over(window: MainWindow) -> None:
    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        parent = QApplication.activeModalWidget() or window
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif isinstance(error, UserError):
            tell(parent, tr("EgoLink Desktop"), say(error.message))
        else:
            logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, trace))
            tell(parent, tr("EgoLink Desktop"), tr("Something went wrong: {error}", error=repr(error)))

    sys.excepthook = show


def run(study_path: Path | None, person: str | None) -> None:
    app = QApplication(sys.argv[:1])
    app.setOrganizationName("egolink-desktop")
    app.setApplicationName("egolink-desktop")
    apply_theme(app, str(QSettings().value("theme", "dark")))
    window = MainWindow(study_path, person)
    show_errors_over(window)
    window.show()
    app.exec()
