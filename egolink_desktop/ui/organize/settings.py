"""This screen shows the study's own settings."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from egolink_desktop.review.contents import Need, contents_of
from egolink_desktop.study import Study
from egolink_desktop.ui.organize.dimensions import dimension_card
from egolink_desktop.ui.organize.endpoint_card import EndpointCard
from egolink_desktop.ui.organize.scheme import scheme_card
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, scrolled

SETTINGS_CARDS: dict[Need, Callable[[Study], QWidget]] = {
    "annotation": scheme_card,
    "tasks": EndpointCard,
    "track1_questions": dimension_card,
}


class SettingsSection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        contents = contents_of(study)
        cards = [build(study) for need, build in SETTINGS_CARDS.items() if contents.has(need)]
        about = tr("These are kept in the study, and saved as you change them.")
        self.lay_out(tr("Settings"), about, (scrolled(column(*cards, None, spacing=12)), 1))
