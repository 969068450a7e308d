"""This module finds this computer's language-model server, and waits for it off the window's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from egolink_desktop.design.customer_model import customer_endpoint
from egolink_desktop.model.errors import UserError
from egolink_desktop.study import Study
from egolink_desktop.track2.dialogue.endpoint import Endpoint
from egolink_desktop.ui.jobs import settle
from egolink_desktop.ui.text import say, tr

ADDRESS_SETTING = "customer_base_url"


def endpoint_for(study: Study) -> Endpoint:
    """Return the customer's model at the address that is set on this computer."""
    return customer_endpoint(study, str(QSettings().value(ADDRESS_SETTING, "")))


class Request(QObject):
    """A request calls a server. Unlike a `Background` job it is never joined, as a server can be silent for minutes.

    The work must therefore touch neither Qt nor the study.
    """

    answered = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._outcome: Future[Any] = Future()
        self._poll = QTimer(self, interval=30)
        self._poll.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._poll.isActive()

    def start(self, work: Callable[[], object]) -> None:
        self._outcome = Future()
        threading.Thread(target=settle, args=(self._outcome, work), daemon=True).start()
        self._poll.start()

    def abandon(self) -> None:
        self._poll.stop()

    def _collect(self) -> None:
        if not self._outcome.done():
            return
        self._poll.stop()
        error = self._outcome.exception()
        if error is None:
            self.answered.emit(self._outcome.result())
        elif isinstance(error, UserError):
            self.failed.emit(say(error.message))
        else:  # its text might hold the key
            self.failed.emit(tr("The request failed ({kind}).", kind=type(error).__name__))
