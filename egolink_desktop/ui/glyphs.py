"""Icons drawn from QtAwesome's Material Design font. Importing QtAwesome itself would add a quarter to start-up."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap

_SIZES = (16, 20, 32, 40, 96)


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Its family, and each icon's code point in hexadecimal."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).parent / "fonts"
    loaded = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6-*.ttf"))))
    codes = json.loads(next(folder.glob("materialdesignicons6-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


def _picture(name: str, colour: str, size: int) -> QPixmap:
    family, codes = _font()
    font = QFont(family)
    font.setPixelSize(round(size * 0.875))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    picture = QPixmap(size, size)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(codes[name], 16)))
    return picture


@cache
def glyph_icon(name: str, colour: str, disabled_colour: str) -> QIcon:
    made = QIcon()
    for size in _SIZES:
        made.addPixmap(_picture(name, colour, size))
        made.addPixmap(_picture(name, disabled_colour, size), QIcon.Mode.Disabled)
    return made
