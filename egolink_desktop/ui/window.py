"""The main window: it opens and closes studies, and holds the screen of the moment."""

from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QToolButton, QWidget

from egolink_desktop.model.progress import Progress
from egolink_desktop.study.file import SUFFIX, Study
from egolink_desktop.ui.files import ask_file, ask_save, study_filter
from egolink_desktop.ui.home import app_icon, home_screen, remember_study
from egolink_desktop.ui.jobs import Background, run_job
from egolink_desktop.ui.key_list import KeyList
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import apply_theme, icon
from egolink_desktop.ui.widgets import Slot, icon_button
from egolink_desktop.ui.workspace import Workspace


class MainWindow(QMainWindow):
    """With `only`, the window belongs to that person and cannot open another study."""

    def __init__(self, study_path: Path | None = None, only: str | None = None) -> None:
        super().__init__()
        self.study: Study | None = None
        self._only = only
        self.slot = Slot()
        self.setCentralWidget(self.slot)
        self.setWindowIcon(app_icon())
        self.resize(1366, 720)
        self.keymap = Keymap(self, tr("Window"), self._actions())
        if study_path:
            self.open_study(study_path)
        else:
            self._rebuild()

    def open_study(self, path: Path) -> None:
        study = Study.open(path)
        self._let_go()
        self.study = study
        if not self._only:
            remember_study(study.path)
        self._rebuild()

    def closeEvent(self, event: QCloseEvent) -> None:
        for background in self.findChildren(Background):
            background.close()
        self._let_go()

    def _actions(self) -> list[Action]:
        studies = [
            Action("new", tr("New study…"), ("Ctrl+N",), self._ask_new, "plus"),
            Action("open", tr("Open a study…"), ("Ctrl+O",), self._ask_open, "folder-open-outline"),
            Action("demo", tr("Try the demo"), ("Ctrl+Shift+D",), self._open_demo, "play"),
            Action("close", tr("Close the study"), ("Ctrl+W",), self._close_study, "close"),
        ]
        return [
            *([] if self._only else studies),
            Action("theme", tr("Dark or light"), ("Ctrl+T",), self._switch_theme, "theme-light-dark"),
            Action("keys", tr("Keys"), ("?", "F1"), lambda: KeyList(self).open(), "keyboard-outline"),
            Action("quit", tr("Quit"), ("Ctrl+Q",), self.close, "exit-to-app"),
        ]

    def _let_go(self) -> None:
        self.slot.put(None)
        if self.study:
            self.study.close()
            self.study = None

    def _rebuild(self) -> None:
        self.slot.put(None)
        if self.study is None:
            self.setWindowTitle(tr("EgoLink Desktop"))
            self.slot.put(home_screen(self.keymap, self.open_study))
        else:
            self.setWindowTitle(f"{self.study.name} – {tr('EgoLink Desktop')}")
            workspace = Workspace(self.study, self._only, self.keymap.button("keys"), self._menu_button())
            workspace.locked.connect(self._lock)
            self.slot.put(workspace)

    def _lock(self) -> None:
        """For a subject's sitting. It lasts until the program is quit."""
        for shortcut in self.findChildren(QShortcut, options=Qt.FindChildOption.FindDirectChildrenOnly):
            shortcut.setKeys([])
        old = self.keymap
        self.keymap = Keymap(self, tr("Window"), [old.actions["keys"], old.actions["quit"]])
        old.setParent(None)
        self.showFullScreen()

    def _menu_button(self) -> QWidget:
        made = icon_button("menu", tr("Menu"), lambda: None)
        menu = QMenu(made)
        for action in self.keymap.actions.values():
            menu.addAction(icon(action.icon), f"{action.title}\t{action.key_names}", action.run)
        made.setMenu(menu)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return made

    def _ask_new(self) -> None:
        def create(path: Path) -> None:
            path = path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX)
            Study.create(path).close()
            self.open_study(path)

        ask_save(self, tr("New study…"), tr("study"), study_filter(), create)

    def _ask_open(self) -> None:
        ask_file(self, tr("Open a study…"), study_filter(), self.open_study)

    def _open_demo(self) -> None:
        def build(progress: Progress) -> Path:
            from egolink_desktop.demo.build import build_demo, default_folder

            return build_demo(default_folder(), progress)

        run_job(self, tr("Drawing the demo’s clips…"), build, self.open_study)

    def _close_study(self) -> None:
        self._let_go()
        self._rebuild()

    def _switch_theme(self) -> None:
        name = "dark" if QSettings().value("theme") == "light" else "light"
        QSettings().setValue("theme", name)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        role = self.slot.held.navigation.current if isinstance(self.slot.held, Workspace) else None
        self.slot.put(None)
        apply_theme(app, name)
        self._rebuild()
        if role and isinstance(self.slot.held, Workspace):
            self.slot.held.navigation.go(role)
