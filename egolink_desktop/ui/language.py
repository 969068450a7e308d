"""This module sets the window's language: English, or Simplified Chinese from `resources/translations`."""

from PySide6.QtCore import QLibraryInfo, QLocale, QSettings, QTranslator
from PySide6.QtWidgets import QApplication

from egolink_desktop.model.resources import RESOURCES

ENGLISH, CHINESE = "en", "zh_CN"
# Each is named in itself, so that someone who cannot read the other can find it.
LANGUAGES = {ENGLISH: "English", CHINESE: "简体中文（模型翻译）"}

_installed: list[QTranslator] = []


def chosen_language() -> str:
    system = CHINESE if QLocale.system().uiLanguages()[0].startswith("zh") else ENGLISH
    return str(QSettings().value("language", system))


def current_language() -> str:
    return CHINESE if _installed else ENGLISH


def other_language() -> str:
    return ENGLISH if _installed else CHINESE


def translation_notice() -> str:
    """Return the translation's name, for those whose system chose Chinese and who never saw it in the menu."""
    return LANGUAGES[CHINESE] if _installed else ""


def apply_language(app: QApplication, language: str) -> None:
    """Install a language. Text is translated as widgets are made, so the pages must then be rebuilt."""
    while _installed:
        app.removeTranslator(_installed.pop())
    if language == CHINESE:
        for catalogue, folder in (
            ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
            ("egolink", str(RESOURCES / "translations")),
        ):
            _installed.append(QTranslator())
            _installed[-1].load(f"{catalogue}_{language}", folder)
            app.installTranslator(_installed[-1])
