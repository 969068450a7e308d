"""This module is the form that edits a question's kind, text, choices and key."""

from dataclasses import replace
from itertools import zip_longest

from PySide6.QtWidgets import QComboBox, QWidget

from egolink_desktop.drafting.choices import CHOICES
from egolink_desktop.model.drafts import KINDS, WRITTEN, Draft
from egolink_desktop.model.items import LETTERS
from egolink_desktop.ui.forms import combo_box, line_edit, select_data
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import column, frame, grid, label, named, row


class DraftForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.kind = named(QComboBox(), tr("Kind of question"))
        self.text = line_edit(tr("Question"), placeholder=tr("Question"))
        self.kind.activated.connect(self._show_kind)
        letters = LETTERS[:CHOICES]
        self.choices = [line_edit(tr("Choice {letter}", letter=each)) for each in letters]
        self.key = combo_box(tr("Key"), {each: each for each in letters})
        pairs = [frame(row(label(letters[at], "muted"), (each, 1))) for at, each in enumerate(self.choices)]
        top = row(self.kind, None, label(tr("Key"), "muted"), self.key)
        self.setLayout(column(top, self.text, grid(pairs, 2), spacing=6))

    @property
    def draft(self) -> Draft:
        kind, key = self.kind.currentData(), self.key.currentIndex()
        choices = tuple(each.text() for each in self.choices)
        return replace(self._draft, kind=kind, text=self.text.text(), choices=choices, key=key)

    def show_draft(self, draft: Draft, typed: Draft | None) -> None:
        self._draft = draft
        self.kind.clear()
        for kind in filter(None, (draft.kind, *WRITTEN)):
            self.kind.addItem(say(KINDS[kind]), kind)
        select_data(self.kind, (typed or draft).kind)
        self._fill(typed or draft)

    def _show_kind(self) -> None:
        """Follow a change of kind. What has been written is kept, unless it is only a draft of another kind."""
        if self.kind.currentData() == self._draft.kind:
            self._fill(self._draft)
        elif self.text.text() == self._draft.text:
            self._fill(Draft(self._draft.segment, self._draft.origin))

    def _fill(self, draft: Draft) -> None:
        for field, text in zip_longest((self.text, *self.choices), (draft.text, *draft.choices)):
            field.setText(text or "")
            field.setCursorPosition(0)
        self.key.setCurrentIndex(draft.key)
