"""This module opens a field over a lane's header to rename its person."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit

from egolink_desktop.model.segments import CAMERA_WEARER
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.annotate.text_aids import Autosave, start_typing
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import named


class LaneNameField(QLineEdit):
    _left = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.timeline.viewport(), placeholderText=tr("What they look like"))
        named(self, tr("The person in this lane"))
        self._editor = editor
        self._person: str | None = None
        self._run = object()
        self.autosave = Autosave(
            self, self._rename, lambda: editor.document.earlier("person"), lambda: editor.document.people
        )
        self.returnPressed.connect(editor.timeline.setFocus)
        self._left.connect(self._finish)
        self.hide()

    def open(self) -> None:
        editor, timeline = self._editor, self._editor.timeline
        editor.finish_typing()
        if timeline.current_lane is None or editor.person == CAMERA_WEARER:
            return
        self._person, self._run = editor.person, object()
        self.autosave.show(editor.person if editor.person in editor.document.people else "")
        timeline.reveal_lane(timeline.current_lane)
        self.setGeometry(2, timeline.top_of(timeline.current_lane) + 1, 300, 29)
        self.show()
        start_typing(self)

    def _rename(self, name: str) -> None:
        if self._person is not None and name and name != self._person:
            self._editor.rename_person(self._person, name, self._run)
            self._person = name

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self._left.emit()

    def _finish(self) -> None:
        try:
            self.autosave.commit()
        finally:
            self._person = None
            self.hide()
