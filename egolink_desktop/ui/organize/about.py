"""This module asks for the points of the reporting checklist that only the organizer knows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from egolink_desktop.report.about_subjects import about_subjects, describe_subjects
from egolink_desktop.report.findings import ABOUT
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import Dialog, hint, line_edit
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import button, column, label, row


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent, tr("About the subjects"))
        self.setMinimumWidth(620)
        self.fields = {
            field: line_edit(say(ABOUT[field]), text) for field, text in about_subjects(study).items()
        }
        for field, entry in self.fields.items():
            entry.textEdited.connect(partial(describe_subjects, study, field))
        lines = (column(label(entry.accessibleName()), entry, spacing=3) for entry in self.fields.values())
        advice = tr(
            "These go into the report’s checklist, which marks an empty one as missing. They are saved as you type."
        )
        done = row(None, button(tr("Close"), self.accept, role="primary"))
        self.setLayout(column(hint(advice), *lines, done, margin=20, spacing=10))
