"""Buttons and keys that choose one of several screens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QAbstractButton, QWidget

from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.unsaved import after_typing_is_stored
from egolink_desktop.ui.widgets import Slot


@dataclass(frozen=True)
class Screen:
    id: str
    title: str
    icon: str
    build: Callable[[], QWidget]


class Navigation:
    """A set of screens of which only the chosen one exists: it is built when chosen and closed when left."""

    def __init__(self, owner: QWidget, title: str, modifier: str, screens: Sequence[Screen]) -> None:
        self.slot = Slot()
        self.current = ""
        self._screens = {screen.id: screen for screen in screens}
        actions = []
        for number, screen in enumerate(screens, 1):
            keys, show = (f"{modifier}+{number}",), partial(self.go, screen.id)
            actions.append(Action(screen.id, screen.title, keys, show, screen.icon, while_typing=True))
        keymap = Keymap(owner, title, actions)
        self.buttons = {screen: keymap.text_button(screen, "nav") for screen in self._screens}
        for made in self.buttons.values():
            made.setCheckable(True)

    def go(self, screen: str) -> None:
        self._mark(self.current)
        after_typing_is_stored(self.slot, lambda: self._open(screen))

    def _mark(self, screen: str) -> None:
        self.current = screen
        for name, made in self.buttons.items():
            made.setChecked(name == screen)

    def _open(self, screen: str) -> None:
        self._mark(screen)
        self.slot.let_go()
        self.slot.put(self._screens[screen].build())
        if isinstance(self.slot.window().focusWidget(), QAbstractButton):
            self.slot.setFocus()  # or the next Space would press it
