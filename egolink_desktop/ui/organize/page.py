"""The organizer's page: a list of screens, and the chosen one."""

from importlib import import_module
from typing import Any

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.study.file import Study
from egolink_desktop.ui.navigation import Navigation, Screen
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, frame, row


def _section(name: str) -> Any:
    """Imported when first opened: together they would add a third to the time that the window takes to appear."""
    return getattr(import_module(f"egolink_desktop.ui.organize.{name.lower()}"), f"{name}Section")


class OrganizePage(QWidget):
    def __init__(self, study: Study) -> None:
        super().__init__()
        screens = [
            Screen("data", tr("Data"), "database-outline", lambda: _section("Data")(study)),
            Screen("design", tr("Design"), "ruler-square-compass", lambda: _section("Design")(study)),
            Screen("people", tr("People"), "account-multiple-outline", lambda: _section("People")(study)),
            Screen("stations", tr("Stations"), "laptop", lambda: _section("Stations")(study)),
            Screen(
                "labels",
                tr("Labels"),
                "label-multiple-outline",
                lambda: _section("Labels")(study, side.setHidden),
            ),
            Screen("track2", tr("Track 2"), "forum-outline", lambda: _section("Track2")(study)),
            Screen("review", tr("Review"), "flag-outline", lambda: _section("Review")(study)),
            Screen("results", tr("Results"), "chart-bar", lambda: _section("Results")(study)),
            Screen("settings", tr("Settings"), "cog-outline", lambda: _section("Settings")(study)),
        ]
        self.navigation = Navigation(self, tr("Organize"), "Alt", screens)
        side = frame(column(*self.navigation.buttons.values(), None, margin=10, spacing=2), "side")
        side.setFixedWidth(156)
        self.setLayout(row(side, (self.navigation.slot, 1), spacing=0))
        self.navigation.go("data")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.navigation.slot.close()
