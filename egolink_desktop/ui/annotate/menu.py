"""This module builds the timeline's context menu from the same actions as its keys."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.annotate.inspector import DEGREE_KEYS
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import term, tr

_SEGMENT_ACTIONS = (
    ("play", "loop"),
    ("start", "end", "times", "split", "merge"),
    ("person", "reason"),
    ("delete",),
)
_LANE_ACTIONS = (("rename", "unbox", "bring"),)


def _add(menu: QMenu, action: Action, checked: bool | None = None) -> None:
    entry = menu.addAction(f"{action.title.replace('&', '&&')}\t{action.key_names}", action.run)
    entry.setCheckable(checked is not None)
    entry.setChecked(bool(checked))


def offer_menu(editor: Editor, *keymaps: Keymap) -> None:
    actions = {name: action for keymap in keymaps for name, action in keymap.actions.items()}

    def show(point: QPoint) -> None:
        menu, segment = QMenu(editor.timeline), editor.selected
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if segment:
            emotions, degrees, people = map(menu.addMenu, (tr("Emotion"), tr("Degree"), tr("Move to")))
            for each in editor.emotions:
                choose = partial(editor.choose_emotion, each.name)
                _add(emotions, Action("", term(each.name), (each.key,), choose), each.name == segment.emotion)
            for degree in DEGREE_KEYS:
                _add(degrees, actions[f"degree-{degree}"], degree == segment.degree)
            for person in editor.people:
                move = partial(editor.change, replace(segment, person=person))
                _add(people, Action("", person, (), move), person == segment.person)
        for group in _SEGMENT_ACTIONS if segment else _LANE_ACTIONS:
            menu.addSeparator()
            for name in group:
                _add(menu, actions[name])
        menu.popup(point)

    editor.timeline.menu_wanted.connect(show)
