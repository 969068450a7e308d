"""The organizer's page: a list of screens, and the chosen one."""

from functools import partial

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.study.file import Study
from egolink_desktop.ui.navigation import Navigation, Screen
from egolink_desktop.ui.organize.data import DataSection
from egolink_desktop.ui.organize.design import DesignSection
from egolink_desktop.ui.organize.labels import LabelsSection
from egolink_desktop.ui.organize.people import PeopleSection
from egolink_desktop.ui.organize.results import ResultsSection
from egolink_desktop.ui.organize.review import ReviewSection
from egolink_desktop.ui.organize.settings import SettingsSection
from egolink_desktop.ui.organize.stations import StationsSection
from egolink_desktop.ui.organize.track2 import Track2Section
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, frame, row


class OrganizePage(QWidget):
    def __init__(self, study: Study) -> None:
        super().__init__()
        screens = [
            Screen("data", tr("Data"), "database-outline", partial(DataSection, study)),
            Screen("design", tr("Design"), "ruler-square-compass", partial(DesignSection, study)),
            Screen("people", tr("People"), "account-multiple-outline", partial(PeopleSection, study)),
            Screen("stations", tr("Stations"), "laptop", partial(StationsSection, study)),
            Screen(
                "labels", tr("Labels"), "label-multiple-outline", lambda: LabelsSection(study, side.setHidden)
            ),
            Screen("track2", tr("Track 2"), "forum-outline", partial(Track2Section, study)),
            Screen("review", tr("Review"), "flag-outline", partial(ReviewSection, study)),
            Screen("results", tr("Results"), "chart-bar", partial(ResultsSection, study)),
            Screen("settings", tr("Settings"), "cog-outline", partial(SettingsSection, study)),
        ]
        self.navigation = Navigation(self, tr("Organize"), "Alt", screens)
        side = frame(column(*self.navigation.buttons.values(), None, margin=10, spacing=2), "side")
        side.setFixedWidth(156)
        self.setLayout(row(side, (self.navigation.slot, 1), spacing=0))
        self.navigation.go("data")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.navigation.slot.close()
