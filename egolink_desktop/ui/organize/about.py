"""The points of the reporting checklist that only the organizer knows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from egolink_desktop.report.findings import ABOUT
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import Dialog, hint, line_edit
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import button, column, label, row


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent, tr("About the subjects"))
        self._study = study
        self.setMinimumWidth(620)
        known = study.settings.about
        self.fields = {field: line_edit(say(point), known.get(field, "")) for field, point in ABOUT.items()}
        for field, entry in self.fields.items():
            entry.textEdited.connect(partial(self._store, field))
        lines = (column(label(entry.accessibleName()), entry, spacing=3) for entry in self.fields.values())
        advice = tr(
            "These go into the report’s checklist, which marks an empty one as missing. They are saved as you type."
        )
        done = row(None, button(tr("Close"), self.accept, role="primary"))
        self.setLayout(column(hint(advice), *lines, done, margin=20, spacing=10))

    def _store(self, field: str, text: str) -> None:
        self._study.settings.about = {**self._study.settings.about, field: text.strip()}
