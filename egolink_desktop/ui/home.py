"""This screen is shown while no study is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QFontMetrics, QIcon
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from egolink_desktop.model.resources import RESOURCES
from egolink_desktop.ui.forms import hint
from egolink_desktop.ui.keys import Keymap
from egolink_desktop.ui.text import plain_tooltip, tr, translation_notice
from egolink_desktop.ui.widgets import button, card, centred, column, label, row

_RECENT_KEPT = 6
_RECENT_WIDTH = 490


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icon.svg"))


def logo(size: int) -> QLabel:
    return QLabel(pixmap=app_icon().pixmap(size, size))


def recent_studies() -> list[Path]:
    return [Path(line) for line in str(QSettings().value("recent_studies", "")).splitlines()]


def remember_study(path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent_studies()]))[:_RECENT_KEPT]
    QSettings().setValue("recent_studies", "\n".join(map(str, paths)))


def home_screen(keymap: Keymap, open_study: Callable[[Path], object]) -> QWidget:
    recent = []
    for path in filter(Path.is_file, recent_studies()):
        title = QFontMetrics(QApplication.font()).elidedText(
            f"{path.stem}   ·   {path.parent.name}", Qt.TextElideMode.ElideMiddle, _RECENT_WIDTH
        )
        recent.append(button(title, partial(open_study, path), "history", "nav"))
        recent[-1].setToolTip(plain_tooltip(str(path)))
    about = hint(tr("Annotate egocentric video, and measure how well people do on its benchmarks."))
    starts = (keymap.text_button("demo", "primary"), keymap.text_button("new"), keymap.text_button("open"))
    return centred(
        row(logo(64), (column(label(tr("EgoLink Desktop"), "hero"), about, spacing=2), 1), spacing=16),
        row(*starts, None),
        *([card(label(tr("Recent studies"), "heading"), column(*recent, spacing=0))] if recent else []),
        row(keymap.text_button("language", "nav"), None, label(translation_notice(), "muted")),
        width=600,
    )
