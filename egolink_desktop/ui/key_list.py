"""This module lists the keys of whatever is on screen, when `?` is pressed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from egolink_desktop.ui.forms import Dialog
from egolink_desktop.ui.keys import Keymap
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, card, column, label, row, scrolled

_COLUMNS = 3


class KeyList(Dialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, tr("Keys"))
        self.resize(1200, 640)
        keymaps = [keymap for keymap in window.findChildren(Keymap) if keymap.owner.isVisible()]
        columns: list[list[Keymap]] = [[] for _ in range(min(_COLUMNS, len(keymaps)))]
        for keymap in sorted(keymaps, key=lambda keymap: -len(keymap.actions)):
            min(columns, key=lambda held: sum(len(each.actions) + 3 for each in held)).append(keymap)
        cards = row(*((column(*map(_card, held), None), 1) for held in columns))
        note = label(tr("While you type in a field, keys type. Esc leaves the field."), "muted")
        footer = row(note, None, button(tr("Close"), self.accept))
        self.setLayout(column((scrolled(cards), 1), footer, margin=14))


def _card(keymap: Keymap) -> QWidget:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(0, 1)
    for line, action in enumerate(keymap.actions.values()):
        grid.addWidget(label(action.title, wrap=True), line, 0)
        grid.addWidget(label(action.key_names, "muted"), line, 1, Qt.AlignmentFlag.AlignRight)
    return card(label(keymap.title, "heading"), grid)
