"""The study's own settings."""

from egolink_desktop.study import Study
from egolink_desktop.ui.organize.dimensions import dimension_card
from egolink_desktop.ui.organize.endpoint_card import EndpointCard
from egolink_desktop.ui.organize.scheme import scheme_card
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, scrolled


class SettingsSection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        cards = column(scheme_card(study), EndpointCard(study), dimension_card(study), None, spacing=12)
        about = tr("These are kept in the study, and saved as you change them.")
        self.lay_out(tr("Settings"), about, (scrolled(cards), 1))
