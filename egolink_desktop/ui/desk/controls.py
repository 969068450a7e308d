"""This module makes the small controls that the desk's panes share."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton

from egolink_desktop.ui.keys import Action
from egolink_desktop.ui.widgets import button, named


def hotkey(name: str, title: str, key: str, run: Callable[[], object], icon: str = "") -> Action:
    """Return an action whose key also works in a text field, where a subject spends most of a task."""
    return Action(name, title, (key,), run, icon, while_typing=True)


def text_box(name: str, placeholder: str) -> QLineEdit:
    return named(QLineEdit(placeholderText=placeholder), name)


def menu_button(text: str, icon: str, fill: Callable[[QMenu], None]) -> QPushButton:
    """Return a button whose menu is filled afresh each time that it opens."""
    made = button(text, lambda: None, icon)
    made.setStyleSheet("QPushButton { padding-right: 22px; }")
    menu = QMenu(made)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    made.setMenu(menu)
    return made
