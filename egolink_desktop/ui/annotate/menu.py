"""The timeline's context menu, made from the same actions as its keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.annotate.inspector import DEGREE_KEYS, degree_names
from egolink_desktop.ui.keys import Keymap
from egolink_desktop.ui.text import term, tr

_OF_A_SEGMENT = (
    ("play", "loop"),
    ("start", "end", "times", "split", "merge"),
    ("person", "reason"),
    ("delete",),
)
_OF_A_LANE = (("rename", "unbox", "bring"),)


def offer_menu(editor: Editor, *keymaps: Keymap) -> None:
    actions = {name: action for keymap in keymaps for name, action in keymap.actions.items()}

    def add(
        menu: QMenu, title: str, run: Callable[[], object], keys: str = "", chosen: bool | None = None
    ) -> None:
        entry = menu.addAction(f"{title.replace('&', '&&')}\t{keys}", run)
        entry.setCheckable(chosen is not None)
        entry.setChecked(bool(chosen))

    def show(point: QPoint) -> None:
        menu, segment = QMenu(editor.timeline), editor.selected
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if segment:
            emotions, degrees, people = map(menu.addMenu, (tr("Emotion"), tr("Degree"), tr("Move to")))
            for each in editor.emotions:
                add(
                    emotions,
                    term(each.name),
                    partial(editor.choose_emotion, each.name),
                    each.key,
                    each.name == segment.emotion,
                )
            for degree, title in degree_names().items():
                add(
                    degrees,
                    title,
                    partial(editor.choose_degree, degree),
                    DEGREE_KEYS[degree],
                    degree == segment.degree,
                )
            for person in editor.people:
                add(
                    people,
                    person,
                    partial(editor.change, replace(segment, person=person)),
                    "",
                    person == segment.person,
                )
        for group in _OF_A_SEGMENT if segment else _OF_A_LANE:
            menu.addSeparator()
            for action in map(actions.__getitem__, group):
                add(menu, action.title, action.run, action.key_names)
        menu.popup(point)

    editor.timeline.menu_wanted.connect(show)
