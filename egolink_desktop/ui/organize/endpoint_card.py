"""This module lets the organizer say where the language-model customer runs."""

import os
from functools import partial

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFormLayout, QFrame

from egolink_desktop.design.customer_model import set_customer_model
from egolink_desktop.model.errors import UserError
from egolink_desktop.study import Study
from egolink_desktop.track2.dialogue.endpoint import check_address
from egolink_desktop.ui.endpoint import ADDRESS_SETTING, Request, endpoint_for
from egolink_desktop.ui.forms import hint, line_edit
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import button, column, label, row


class EndpointCard(QFrame):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._study = study
        self.model = line_edit(tr("Model"), endpoint_for(study).model)
        self.model.textEdited.connect(partial(set_customer_model, study))
        self.address = line_edit(tr("Server address"), str(QSettings().value(ADDRESS_SETTING, "")))
        if os.environ.get("OPENAI_BASE_URL"):
            self.address.setPlaceholderText(tr("Taken from OPENAI_BASE_URL"))
        else:
            self.address.setPlaceholderText(tr("None set. For example, http://localhost:8000/v1"))
        self.address.editingFinished.connect(self._store_address)
        self.verdict = label(wrap=True)
        self.test_button = button(tr("Test the connection"), self._test, "lan-connect")
        self._request = Request(self)
        self._request.answered.connect(lambda _: self._report(tr("The model answered.")))
        self._request.failed.connect(self._report)
        form = QFormLayout()
        form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        form.addRow(label(tr("Model (kept in the study)")), self.model)
        form.addRow(label(tr("Server (kept on this computer)")), self.address)
        about = tr(
            "Any OpenAI-compatible server will do. Its key is read from OPENAI_API_KEY and never stored."
        )
        title = label(tr("Language-model customer"), "heading")
        footer = row(self.test_button, (self.verdict, 1))
        self.setLayout(column(title, hint(about), form, footer, margin=14))

    def _store_address(self) -> bool:
        address = self.address.text().strip()
        try:
            if address:
                check_address(address)
        except UserError as error:
            self._report(tr("Not saved. {cause}", cause=say(error.message)))
            return False
        QSettings().setValue(ADDRESS_SETTING, address)
        self.verdict.clear()
        return True

    def _test(self) -> None:
        if self._store_address():
            self.verdict.setText(tr("Waiting for the model…"))
            self.test_button.setEnabled(False)
            self._request.start(partial(endpoint_for(self._study).complete, ("user", "Say hello.")))

    def _report(self, text: str) -> None:
        self.verdict.setText(text)
        self.test_button.setEnabled(not self._request.busy)
