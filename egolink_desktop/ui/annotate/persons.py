"""This module carries out what is done to a lane's person as a whole."""

from PySide6.QtCore import QObject, QRectF

from egolink_desktop.model.boxes import Box
from egolink_desktop.model.segments import CAMERA_WEARER, is_undescribed
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.annotate.lane_name import LaneNameField
from egolink_desktop.ui.annotate.portraits import BoxTool
from egolink_desktop.ui.keys import Action
from egolink_desktop.ui.text import tr


class PersonTools(QObject):
    """These actions name a lane, give it a box, and bring in the people of the clip before."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self.lane_name = LaneNameField(editor)
        BoxTool(editor.player).drawn.connect(self._box)
        editor.timeline.lane_activated.connect(self.lane_name.open)

    def actions(self) -> list[Action]:
        bring = tr("Bring in the people of the previous clip")
        return [
            Action("rename", tr("Rename the lane’s person"), ("F2",), self.lane_name.open),
            Action("unbox", tr("Remove the person’s box"), ("Shift+Del",), self._remove_box),
            Action("bring", bring, ("Alt+P",), self._bring, "account-arrow-right-outline"),
        ]

    def _box(self, drawn: QRectF) -> None:
        """Give the box to the current lane's person if they have none, and otherwise to a new person."""
        editor = self._editor
        editor.finish_typing()
        if not editor.exact_edges():
            return
        is_new = editor.person in (CAMERA_WEARER, *editor.document.notes.box_of)
        person = editor.people[-1] if is_new else editor.person
        edges = (min(max(each, 0), 1) for each in (drawn.left(), drawn.top(), drawn.right(), drawn.bottom()))
        box = Box(person, editor.document.clip, editor.player.position, *edges)
        editor.document.add_people([person], [box])
        if person != editor.person:
            editor.pick(person, reveal=True)
        if is_undescribed(person):
            self.lane_name.open()

    def _remove_box(self) -> None:
        self._editor.finish_typing()
        self._editor.document.remove_box(self._editor.person)

    def _bring(self) -> None:
        editor = self._editor
        editor.finish_typing()
        people, boxes = editor.labelling.people_before(editor.document.clip)
        if not people:
            editor.told.emit(tr("No earlier clip of this video has people."))
            return
        boxed = editor.document.notes.box_of
        editor.document.add_people(people, (box for box in boxes if box.person not in boxed))
        editor.pick(people[0], reveal=True)
