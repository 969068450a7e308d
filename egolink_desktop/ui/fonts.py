"""This module chooses the window's font."""

from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetricsF

_LATIN_FONTS = ("Inter", "Segoe UI", "Noto Sans")
# These are named because a system's own fallback may draw Chinese with Japanese letter forms.
_CHINESE_FONTS = ("Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC")
_PIXELS = 13


def window_font() -> QFont:
    """Return a font that draws English in a Latin typeface, whichever fonts this computer has."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    # The system may give an alias, such as "Sans Serif", which Qt passes over for any installed family.
    font.setFamilies([*_LATIN_FONTS, QFontInfo(font).family(), *_CHINESE_FONTS])
    font.setPixelSize(_PIXELS)
    if QFontMetricsF(font).horizontalAdvance("’") > 0.75 * _PIXELS:  # a Chinese font draws it full width
        font.setFamilies([_load_dejavu(), *_CHINESE_FONTS])
    return font


def _load_dejavu() -> str:
    """Load the Latin font that is installed with matplotlib, and return its family."""
    from matplotlib import get_data_path

    for file in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        QFontDatabase.addApplicationFont(str(Path(get_data_path(), "fonts", "ttf", file)))
    return "DejaVu Sans"
