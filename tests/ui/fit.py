"""Finds what does not fit on a screen: too large, cut off, squeezed or overlapping."""

from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from tests.ui.tour import SIZE

# Qt lays out the insides of these itself.
WHOLE = (QAbstractScrollArea, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


def misfits(screen):
    size = screen.minimumSizeHint().expandedTo(screen.size())
    if size.width() > SIZE[0] or size.height() > SIZE[1]:
        yield f"it needs {size.width()}x{size.height()}"
    yield from _within(screen)


def _within(parent):
    if isinstance(parent, QScrollArea):
        if (beyond := parent.widget().width() - parent.viewport().width()) > 0:
            yield f"{_describe(parent)} hides {beyond} px at its side"
        yield from _within(parent.widget())
    elif not isinstance(parent, WHOLE):
        children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        shown = [each for each in children if each.isVisible() and not each.isWindow()]
        for child in shown:
            if not child.size().isEmpty() and not parent.rect().contains(child.geometry()):
                yield f"{_describe(child)} is cut off"
            width, height = _needed(child)
            if child.width() < width or child.height() < height:
                yield f"{_describe(child)} has {child.width()}x{child.height()} of {width}x{height}"
            yield from _within(child)
        for one, other in combinations(shown, 2) if parent.layout() else ():
            if one.geometry().intersects(other.geometry()):
                yield f"{_describe(one)} overlaps {_describe(other)}"


def _needed(widget):
    """Text needs its room, whatever minimum it was given. Others need what their layout was told."""
    if isinstance(widget, QLabel):
        if not QLabel.text(widget):
            return 0, 0
        least = QLabel.minimumSizeHint(widget)  # of what is drawn, which may have been shortened
        return least.width(), widget.heightForWidth(widget.width()) if widget.wordWrap() else least.height()
    least = widget.minimumSizeHint()
    if widget.hasHeightForWidth() and widget.layout():
        least.setHeight(min(least.height(), widget.layout().minimumHeightForWidth(widget.width())))
    return widget.minimumWidth() or least.width(), widget.minimumHeight() or least.height()


def _describe(widget):
    inside = [widget, *widget.findChildren(QWidget)]
    texts = (each.text() for each in inside if isinstance(each, (QLabel, QAbstractButton)))
    return f"{type(widget).__name__} “{widget.accessibleName() or next(filter(None, texts), '')[:40]}”"
