"""This module makes Tab go through every window in reading order, so that no screen sets an order itself."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.ui.widgets import application

_Span = Callable[[QWidget], tuple[int, int]]
_SPANS: tuple[_Span, ...] = (
    lambda part: (part.y(), part.y() + part.height()),
    lambda part: (part.x(), part.x() + part.width()),
)


def _bands(parts: list[QWidget], span: _Span) -> list[list[QWidget]]:
    """Group the widgets, with a cut wherever a straight line passes between them."""
    bands: list[list[QWidget]] = []
    reached = 0
    for part in sorted(parts, key=span):
        start, end = span(part)
        if not bands or start >= reached:
            bands.append([])
            reached = end
        bands[-1].append(part)
        reached = max(reached, end)
    return bands


def _as_read(parts: list[QWidget]) -> list[QWidget]:
    """Return the widgets in reading order: lines from the top, and within a line, columns from the left."""
    for span in _SPANS:
        if len(bands := _bands(parts, span)) > 1:
            return [part for band in bands for part in _as_read(band)]
    return sorted(parts, key=lambda part: (part.y(), part.x()))


def _stops(parent: QWidget) -> Iterator[QWidget]:
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in _as_read([each for each in children if each.isVisible() and not each.isWindow()]):
        # A tab widget, which hands its focus on, must move too; a spin box’s own field must not.
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.focusProxy() is not parent:
            yield child
        yield from _stops(child)


class TabOrder(QObject):
    """This filter sets the order just as Tab is pressed, since screens come and go and forms grow rows."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        # Watching the whole application would send every event through Python.
        application().focusChanged.connect(self._watch)
        parent.installEventFilter(self)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None and not old.isWindow():
            old.removeEventFilter(self)
        if new is not None:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and isinstance(watched, QWidget)
            and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        ):
            for first, second in pairwise(list(_stops(watched.window()))):
                QWidget.setTabOrder(first, second)
        return False
