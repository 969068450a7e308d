"""Works the main window as a person would."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit

from egolink_desktop.ui.jobs import Background


def visible(parent, kind):
    return [child for child in parent.findChildren(kind) if child.isVisible()]


def texts(parent):
    return [label.text() for label in visible(parent, QLabel)]


def settle(qtbot, window):
    """Waits for background work, then gives the keyboard to whatever is in front."""
    qtbot.waitUntil(lambda: not any(each.busy for each in window.findChildren(Background)), timeout=60_000)
    front = QApplication.activeModalWidget() or window
    front.activateWindow()
    qtbot.waitUntil(front.isActiveWindow)


def click(qtbot, window, title):
    front = QApplication.activeModalWidget() or window
    found = [
        each for each in visible(front, QAbstractButton) if title in (each.text(), each.accessibleName())
    ]
    assert found, f"no “{title}” among {[each.text() for each in visible(front, QAbstractButton)]}"
    assert found[0].isEnabled()
    qtbot.mouseClick(found[0], Qt.MouseButton.LeftButton)
    settle(qtbot, window)


def choose_file(qtbot, window, path):
    [dialog] = visible(window, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle(qtbot, window)


def page_of(window):
    return window.slot.held.page


def section_of(window):
    return page_of(window).navigation.slot.held
