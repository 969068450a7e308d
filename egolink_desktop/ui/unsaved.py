"""This module stores what has been typed before a screen is left."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from egolink_desktop.model.errors import UserError
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import confirm


def store_typing(window: QWidget) -> None:
    """Call `commit` on each visible widget that has one. It raises if the study cannot take the text."""
    for widget in window.findChildren(QWidget):
        if hasattr(type(widget), "commit") and widget.isVisible():
            widget.commit()  # type: ignore[attr-defined]


def after_typing_is_stored(
    window: QWidget, leave: Callable[[], object], instead: Callable[[], object] | None = None
) -> None:
    """Store the typing and `leave`. If that fails, offer to discard it, and then run `instead` or `leave`."""
    try:
        store_typing(window)
    except UserError as error:
        text = tr(
            "What you have just typed is not saved.\n\n{cause}\n\nCancel to keep the text and try again.",
            cause=say(error.message),
        )
        confirm(window, text, tr("Discard the text"), instead or leave, erases=True)
    else:
        leave()
