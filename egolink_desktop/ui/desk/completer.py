"""This module completes names in a form from those that the subject has met."""

from PySide6.QtCore import QEvent, QObject, QPointF, QStringListModel, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QCompleter, QWidget

from egolink_desktop.track2.aids.notebook import Notebook
from egolink_desktop.ui.desk.fields import TextField


class Completer(QCompleter):
    """This completer offers the names that have been seen by the time of each keystroke."""

    def __init__(self, field: TextField, notebook: Notebook) -> None:
        super().__init__(field)
        self._names = QStringListModel(self)
        self._field, self._notebook = field, notebook
        self.setModel(self._names)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setFilterMode(Qt.MatchFlag.MatchContains)
        field.textEdited.connect(self._update)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.MouseButtonPress
            and isinstance(event, QMouseEvent)
            and isinstance(watched, QWidget)
            and watched is self.popup()
            and not watched.rect().contains(event.position().toPoint())
        ):
            # A list that pops up takes the click that closes it, and the next keys would land in this field.
            watched.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or Windows would click twice
            watched.hide()
            self._pass_on(event)
            return True
        return super().eventFilter(watched, event)

    def _pass_on(self, press: QMouseEvent) -> None:
        window, place = self._field.window(), press.globalPosition()
        if (target := window.childAt(window.mapFromGlobal(place.toPoint()))) is None:
            return
        if target.focusPolicy() & Qt.FocusPolicy.ClickFocus:
            target.setFocus(Qt.FocusReason.MouseFocusReason)
        local = QPointF(target.mapFromGlobal(place.toPoint()))
        for kind, held in (
            (QEvent.Type.MouseButtonPress, press.buttons()),
            (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
        ):
            event = QMouseEvent(kind, local, place, press.button(), held, press.modifiers())
            QApplication.sendEvent(target, event)

    def _update(self) -> None:
        names = self._notebook.completions(self._field.parameter)
        typed = self._field.text()
        if [name for name in names if typed.casefold() in name.casefold()] == [typed]:
            names = []  # nothing is left to offer, and the list would cover the next field
        if names != self._names.stringList():
            self._names.setStringList(names)
