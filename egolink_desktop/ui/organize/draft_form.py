"""A question's kind, text, choices and key, to be edited."""

from dataclasses import replace
from itertools import zip_longest

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from egolink_desktop.model.drafts import KINDS, WRITTEN, Draft
from egolink_desktop.model.items import LETTERS
from egolink_desktop.operations.drafting.choices import CHOICES
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import column, frame, grid, label, named, row


class DraftForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.kind, self.text = named(QComboBox(), tr("Kind of question")), named(QLineEdit(), tr("Question"))
        self.text.setPlaceholderText(tr("Question"))
        self.kind.activated.connect(self._show_kind)
        self.choices = [named(QLineEdit(), tr("Choice {letter}", letter=each)) for each in LETTERS[:CHOICES]]
        self.key = named(QComboBox(), tr("Key"))
        self.key.addItems(list(LETTERS[:CHOICES]))
        pairs = [
            frame(row(label(letter, "muted"), (each, 1)))
            for letter, each in zip(LETTERS, self.choices, strict=False)
        ]
        heading = row(self.kind, None, label(tr("Key"), "muted"), self.key)
        self.setLayout(column(heading, self.text, grid(pairs, 2), spacing=6))

    @property
    def draft(self) -> Draft:
        key = self.key.currentIndex()
        choices = tuple(each.text() for each in self.choices)
        return replace(
            self._draft, kind=self.kind.currentData(), text=self.text.text(), choices=choices, key=key
        )

    def show_draft(self, draft: Draft, typed: Draft | None) -> None:
        self._draft = draft
        self.kind.clear()
        for kind in filter(None, (draft.kind, *WRITTEN)):
            self.kind.addItem(say(KINDS[kind]), kind)
        self.kind.setCurrentIndex(max(0, self.kind.findData((typed or draft).kind)))
        self._fill(typed or draft)

    def _show_kind(self) -> None:
        """What has been written is kept, unless it is only a draft of another kind."""
        if self.kind.currentData() == self._draft.kind:
            self._fill(self._draft)
        elif self.text.text() == self._draft.text:
            self._fill(Draft(self._draft.segment, self._draft.origin))

    def _fill(self, draft: Draft) -> None:
        for field, text in zip_longest((self.text, *self.choices), (draft.text, *draft.choices)):
            field.setText(text or "")
            field.setCursorPosition(0)
        self.key.setCurrentIndex(draft.key)
