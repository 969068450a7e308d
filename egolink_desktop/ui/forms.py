"""This module makes dialogs and their fields. Each field is given the name that screen readers speak."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from egolink_desktop.ui.jobs import Done
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, label, named, row

_Value = TypeVar("_Value")
_Widget = TypeVar("_Widget", bound=QWidget)


def hint(text: str) -> QLabel:
    return label(text, "muted", wrap=True)


def warning(text: str) -> QLabel:
    return label(text, "warning", wrap=True)


def line_edit(name: str, text: str = "", *, placeholder: str = "") -> QLineEdit:
    return named(QLineEdit(text, placeholderText=placeholder), name)


def search_box(name: str, changed: Callable[..., object], placeholder: str = "") -> QLineEdit:
    made = line_edit(name, placeholder=placeholder or name)
    made.textChanged.connect(changed)
    return made


def text_view(name: str, text: str = "") -> QPlainTextEdit:
    return named(QPlainTextEdit(text, readOnly=True), name)


def spin_box(name: str, lowest: int, highest: int, value: int = 0) -> QSpinBox:
    return named(QSpinBox(minimum=lowest, maximum=highest, value=value), name)


def combo_box(name: str, options: Mapping[_Value, str]) -> QComboBox:
    """Return a drop-down list. `options` maps each entry's data to its text."""
    made = named(QComboBox(), name)
    for value, text in options.items():
        made.addItem(text, value)
    return made


def narrow_box(name: str, letters: int = 0) -> QComboBox:
    """Return an empty drop-down list that is `letters` wide at least, and that long entries do not widen."""
    made = named(QComboBox(minimumContentsLength=letters), name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


def select_data(box: QComboBox, value: object) -> None:
    """Select the entry that has this data, or else the first."""
    box.setCurrentIndex(max(0, box.findData(value)))


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()  # and so it goes on to the page
            return True
        return False


def without_wheel(field: _Widget) -> _Widget:
    """Make a field ignore the wheel, so that scrolling the page past it cannot change a saved value."""
    field.installEventFilter(_WheelGuard(field))
    return field


def tab_widget(name: str, pages: Mapping[str, QWidget]) -> QTabWidget:
    made = named(QTabWidget(), name)
    for title, page in pages.items():
        made.addTab(page, title)
    return made


def form(*fields: QWidget) -> QFormLayout:
    """Return a form in which each field is labelled with its accessible name."""
    made = QFormLayout()
    for field in fields:
        made.addRow(label(field.accessibleName()), field)
    return made


def default_button(text: str, run: Callable[[], object], icon_name: str = "") -> QPushButton:
    """Return a dialog's main button, which Enter presses."""
    made = button(text, run, icon_name, "primary")
    made.setDefault(True)
    return made


class Dialog(QDialog):
    """This dialog is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)

    def ask(self, then: Callable[[], object]) -> None:
        """Open the dialog, and call `then` if it is accepted."""
        self.accepted.connect(then)
        self.open()

    def cancel_and(self, *buttons: QWidget) -> QHBoxLayout:
        """Return a right-aligned row of Cancel and these buttons."""
        return row(None, button(tr("Cancel"), self.reject), *buttons)


class AskText(Dialog):
    """This dialog asks for a line of text, and stays open if `store` fails. `more` is shown under the line."""

    def __init__(
        self, parent: QWidget, prompt: str, verb: str, store: Done[str], *more: QWidget, needed: bool = True
    ) -> None:
        super().__init__(parent, verb)
        self.setMinimumWidth(440)
        self._store = store
        self.entry = line_edit(prompt)
        go = default_button(verb, self._finish)
        go.setEnabled(not needed)
        self.entry.textChanged.connect(lambda text: go.setEnabled(bool(text.strip()) or not needed))
        title = label(prompt, "heading", wrap=True)
        self.setLayout(column(title, self.entry, *more, self.cancel_and(go), margin=16, spacing=12))

    def _finish(self) -> None:
        self._store(self.entry.text().strip())
        self.accept()
