"""Checks an installed copy against this checkout, and opens its window. Usage: check_installed.py STUDY"""

import faulthandler
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer

import egolink_desktop
from egolink_desktop.model.resources import RESOURCES
from egolink_desktop.ui import app
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.window import MainWindow

CHECKOUT = Path(__file__).resolve().parents[1]


def check_files() -> None:
    for path in (Path(egolink_desktop.__file__).resolve(), RESOURCES):
        assert path.is_relative_to(Path(sys.prefix).resolve()), f"{path} is not the installed copy"
    for source in (CHECKOUT / "resources").rglob("[!.]*.*"):
        shipped = RESOURCES / source.relative_to(CHECKOUT / "resources")
        assert shipped.is_file(), f"the wheel lacks {source}"
    for module in pkgutil.walk_packages(egolink_desktop.__path__, "egolink_desktop."):
        if not module.name.endswith("__main__"):
            import_module(module.name)


def check_window(study: Path) -> None:
    errors: list[BaseException] = []

    def walk(window: MainWindow) -> None:
        sys.excepthook = lambda kind, error, trace: errors.append(error)
        QTimer.singleShot(0, window.close)
        organizer = window.slot.held.page.navigation
        for screen in organizer.buttons:
            organizer.go(screen)
            assert not window.grab().isNull()
        assert not window.windowIcon().pixmap(32).isNull(), "the icon cannot be drawn"
        assert tr("Organize") != "Organize", "the translation was not loaded"

    def show(window: MainWindow) -> None:
        window.setVisible(True)
        QTimer.singleShot(0, lambda: walk(window))

    QSettings("egolink-desktop", "egolink-desktop").setValue("language", "zh_CN")
    MainWindow.show = show
    app.run(study, None, sys.exit)
    if errors:
        raise errors[0]


if __name__ == "__main__":
    faulthandler.dump_traceback_later(180, exit=True)
    check_files()
    check_window(Path(sys.argv[1]))
