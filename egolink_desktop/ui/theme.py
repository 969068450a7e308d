"""This module gives the window its colours and icons. Styles by role are in `resources/styles/theme.qss`."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from egolink_desktop.model.resources import RESOURCES
from egolink_desktop.ui.fonts import window_font

_ICON_SIZES = (16, 20, 32, 40, 96)


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    raised: str
    field: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selection: str
    good: str
    warning: str
    bad: str


THEMES = {
    "dark": Colours(
        window="#14171c", panel="#1c2027", raised="#292f39", field="#111419", border="#333a46",
        text="#e7eaf0", muted="#9aa3b2", accent="#5aa2ff", on_accent="#0b1320", selection="#23395a",
        good="#4cc38a", warning="#f0b64a", bad="#ff7b72",
    ),
    "light": Colours(
        window="#f2f4f7", panel="#ffffff", raised="#e9ecf2", field="#ffffff", border="#cfd5df",
        text="#1b2230", muted="#5b6576", accent="#1763d6", on_accent="#ffffff", selection="#d7e6fd",
        good="#157a48", warning="#8f5b00", bad="#c22f2f",
    ),
}  # fmt: skip

_current = THEMES["dark"]


def colours() -> Colours:
    return _current


def icon(name: str, colour: str | None = None) -> QIcon:
    """Return a Material Design icon by name. Its colour is fixed, so a change of theme rebuilds the pages."""
    return _glyph_icon(name, colour or _current.text, _current.border)


def apply_theme(app: QApplication, name: str) -> None:
    global _current
    _current = THEMES.get(name, THEMES["dark"])
    app.setStyle("Fusion")

    role = QPalette.ColorRole
    palette = QPalette(QColor(_current.raised), QColor(_current.window))
    for each in (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText):
        palette.setColor(each, QColor(_current.text))
    for each in (role.AlternateBase, role.ToolTipBase):
        palette.setColor(each, QColor(_current.panel))
    for each in (role.Accent, role.Link):
        palette.setColor(each, QColor(_current.accent))
    palette.setColor(role.Base, QColor(_current.field))
    palette.setColor(role.Highlight, QColor(_current.selection))
    palette.setColor(role.PlaceholderText, QColor(_current.muted))
    app.setPalette(palette)
    styles = RESOURCES / "styles"
    sheet = Template((styles / "theme.qss").read_text("utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(_current), styles=styles.as_posix()))

    app.setFont(window_font())  # last, since a new style gives lists and menus the system's own fonts again


def _picture(shape: QSvgRenderer, colour: str, size: int) -> QPixmap:
    picture = QPixmap(size, size)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        shape.render(painter)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(picture.rect(), QColor(colour))
    return picture


@cache
def _glyph_icon(name: str, colour: str, disabled_colour: str) -> QIcon:
    shape, made = QSvgRenderer((RESOURCES / "icons" / f"{name}.svg").read_bytes()), QIcon()
    for size in _ICON_SIZES:
        made.addPixmap(_picture(shape, colour, size))
        made.addPixmap(_picture(shape, disabled_colour, size), QIcon.Mode.Disabled)
    return made
