"""This module lets the organizer review drafted questions and write others, each beside its clip and its segment."""

import textwrap
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from egolink_desktop.drafting import drafts as drafting
from egolink_desktop.drafting.choices import CHOICES
from egolink_desktop.drafting.reviewing import accepted_count, is_edited, left_to_review
from egolink_desktop.model.drafts import KINDS, WRITTEN, Draft
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import LETTERS
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import Dialog, combo_box, line_edit, select_data, warning
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.section import ClipPlayer
from egolink_desktop.ui.study_jobs import record, run_on_study
from egolink_desktop.ui.table import LazyRows, Table
from egolink_desktop.ui.text import say, say_all, term, tr
from egolink_desktop.ui.timeline.scale import clock
from egolink_desktop.ui.widgets import Line, button, column, confirm, frame, grid, label, named, row, split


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


class DraftsDialog(Dialog):
    def __init__(self, parent: QWidget, study: Study, found: drafting.Drafts) -> None:
        super().__init__(parent, tr("Draft questions"))
        self.resize(parent.window().size())
        self._study = study
        self._chosen: Draft | None = None
        self.listed = [*found.waiting, *found.bare]
        self._typed: dict[Draft, Draft] = {}  # what was being written when another row was chosen
        self.table = Table(tr("Drafts"), (tr("Clip"), tr("Kind of question"), tr("Question")))
        self.table.on_selection(self._show_chosen)
        self.player, self.form = ClipPlayer(study), DraftForm()
        self.player.opened.connect(self._go_to_segment)
        self.finished.connect(self.player.close)
        self._about, self._count = label(role="muted", wrap=True), Line(role="heading")
        self.outcome = warning(say_all(found.notes, " "))
        accept_all = self._ask_to_accept_all
        actions = [
            Action("all", tr("Accept all…"), ("Ctrl+Shift+Return",), accept_all, while_typing=True),
            Action("play", tr("Play the segment"), ("Ctrl+P",), self._play, "play-box-outline", True),
            Action("reject", tr("Reject"), ("Ctrl+D",), self._reject, "close", True),
            Action("accept", tr("Accept"), ("Ctrl+Return", "Ctrl+Enter"), self._accept, "check", True),
        ]
        self.buttons = Keymap(self, tr("Drafts"), actions).text_buttons(primary="accept")
        everything, play, reject, accept = self.buttons.values()
        close = button(tr("Close"), self.reject)
        for made in (*self.buttons.values(), close):
            made.setAutoDefault(False)
        left = frame(column(row((self._count, 1), everything), (self.table, 1), self.outcome))
        buttons = row(play, None, close, reject, accept)
        right = frame(column((self.player, 1), self._about, self.form, buttons))
        self.setLayout(column(split("drafts", Qt.Orientation.Horizontal, (left, 45), (right, 55)), margin=14))
        self._list(0)

    def _edits(self) -> dict[Draft, Draft]:
        return self._typed | ({self._chosen: self.form.draft} if self._chosen else {})

    def reject(self) -> None:
        edits = self._edits()
        unsaved = sum(is_edited(each, edits[each]) for each in edits.keys() & set(self.listed))
        if unsaved:
            text = tr("Questions that you have written or changed, and not accepted: {count}", count=unsaved)
            confirm(self, text, tr("Discard the text"), partial(self.done, 0), erases=True)
        else:
            super().reject()

    def _list(self, place: int) -> None:
        def cells(each: Draft) -> Sequence[object]:
            about = f"{each.segment.person}: {term(each.segment.emotion)}"
            kind = say(KINDS[each.kind]) if each.kind else tr("To write")
            return each.segment.clip, kind, each.text or about

        waiting = sum(bool(each.kind) for each in self.listed)
        counts = {"waiting": waiting, "accepted": accepted_count(self._study)}
        self._count.setText(tr("Waiting: {waiting:,}. Accepted: {accepted:,}.", **counts))
        self.buttons["all"].setEnabled(waiting > 0)
        self._chosen = None
        self.table.set_rows(LazyRows(self.listed, cells))
        self.table.selectRow(min(place, len(self.listed) - 1))

    def _show_chosen(self) -> None:
        if (draft := self.table.chosen_from(self.listed)) is None:
            return
        if self._chosen:
            self._typed[self._chosen] = self.form.draft
        self._chosen = draft
        segment = draft.segment
        self.form.show_draft(draft, self._typed.get(draft))
        self.buttons["reject"].setEnabled(bool(draft.kind))
        times = f"{clock(segment.start, 1)} – {clock(segment.end, 1)}"
        reason = textwrap.shorten(segment.reason, 400)
        self._about.setText(f"{segment.person}: {term(segment.emotion)}, {times}. {reason}")
        if segment.clip == self.player.clip:
            self._go_to_segment()
        self.player.show_clip(segment.clip)

    def _go_to_segment(self) -> None:
        if self._chosen:
            self.player.seek(self._chosen.segment.start)

    def _play(self) -> None:
        if self._chosen:
            self.player.play_range(self._chosen.segment.start, self._chosen.segment.end)

    def _settle(self, decided: Collection[Draft]) -> None:
        self.listed = left_to_review(self.listed, decided)
        self._list(self.table.chosen or 0)

    def _accept(self) -> None:
        if chosen := self._chosen:
            draft = self.form.draft
            self.outcome.setText(say_all(drafting.accept(self._study, [draft]), " "))
            self._typed.pop(chosen, None)
            self._settle({chosen} if draft.kind == chosen.kind else ())

    def _reject(self) -> None:
        if self._chosen and self._chosen.kind:
            drafting.reject(self._study, self._chosen)
            self._settle({self._chosen})

    def _ask_to_accept_all(self) -> None:
        edits = self._edits()
        waiting = {
            each: edit if (edit := edits.get(each, each)).kind == each.kind else each
            for each in self.listed
            if each.kind
        }

        def done(notes: list[Message]) -> None:
            self.outcome.setText(say_all(notes, " "))
            self._settle(waiting)

        accept = partial(record, self, self._study, lambda own: drafting.accept(own, waiting.values()), done)
        if count := len(waiting):
            text = tr("Make items of all that are waiting ({count:,}), without looking at each?", count=count)
            confirm(self, text, tr("Accept"), accept)


def review_drafts(parent: QWidget, study: Study, then: Callable[[], object]) -> None:
    def show(found: drafting.Drafts) -> None:
        dialog = DraftsDialog(parent, study, found)
        dialog.finished.connect(lambda: then())
        dialog.open()

    run_on_study(parent, tr("Drafting…"), study, drafting.drafts_of, show)
