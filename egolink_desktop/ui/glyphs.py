"""This module draws the icons of `resources/icons` in any colour. `packaging/icons.py` adds one."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from egolink_desktop.model.resources import RESOURCES

_SIZES = (16, 20, 32, 40, 96)


def _picture(shape: QSvgRenderer, colour: str, size: int) -> QPixmap:
    picture = QPixmap(size, size)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        shape.render(painter)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(picture.rect(), QColor(colour))
    return picture


@cache
def glyph_icon(name: str, colour: str, disabled_colour: str) -> QIcon:
    shape, made = QSvgRenderer((RESOURCES / "icons" / f"{name}.svg").read_bytes()), QIcon()
    for size in _SIZES:
        made.addPixmap(_picture(shape, colour, size))
        made.addPixmap(_picture(shape, disabled_colour, size), QIcon.Mode.Disabled)
    return made
