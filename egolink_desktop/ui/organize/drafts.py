"""This module lets the organizer review drafted questions and write others, each beside its clip and its segment."""

import textwrap
from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from egolink_desktop.drafting import drafts as drafting
from egolink_desktop.drafting.reviewing import accepted_count, is_edited, left_to_review
from egolink_desktop.model.drafts import KINDS, Draft
from egolink_desktop.model.errors import Message
from egolink_desktop.review.footage import media_of
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import Dialog, warning
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.draft_form import DraftForm
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.study_jobs import ask_to_locate, record, run_on_study
from egolink_desktop.ui.table import LazyRows, Table
from egolink_desktop.ui.text import say, term, tr
from egolink_desktop.ui.timeline.scale import clock
from egolink_desktop.ui.widgets import Line, button, column, confirm, frame, label, row, split


class DraftsDialog(Dialog):
    def __init__(self, parent: QWidget, study: Study, found: drafting.Drafts) -> None:
        super().__init__(parent, tr("Draft questions"))
        self.resize(parent.window().size())
        self._study, self._clip = study, ""
        self._chosen: Draft | None = None
        self.listed = [*found.waiting, *found.bare]
        self._typed: dict[Draft, Draft] = {}  # what was being written when another row was chosen
        self.table = Table(tr("Drafts"), (tr("Clip"), tr("Kind of question"), tr("Question")))
        self.table.on_selection(self._show_chosen)
        self.player, self.form = PlayerPanel(), DraftForm()
        self.player.opened.connect(self._go_to_segment)
        self.player.locate_requested.connect(lambda: ask_to_locate(self, study, self._open_clip))
        self._about, self._count = label(role="muted", wrap=True), Line(role="heading")
        self.outcome = warning(" ".join(map(say, found.notes)))
        actions = [
            Action(
                "all", tr("Accept all…"), ("Ctrl+Shift+Return",), self._ask_to_accept_all, while_typing=True
            ),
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

    def done(self, result: int) -> None:
        self.player.close()
        super().done(result)

    def _list(self, place: int) -> None:
        def cells(each: Draft) -> Sequence[object]:
            about = f"{each.segment.person}: {term(each.segment.emotion)}"
            kind = say(KINDS[each.kind]) if each.kind else tr("To write")
            return each.segment.clip, kind, each.text or about

        waiting = sum(bool(each.kind) for each in self.listed)
        accepted = accepted_count(self._study)
        self._count.setText(
            tr("Waiting: {waiting:,}. Accepted: {accepted:,}.", waiting=waiting, accepted=accepted)
        )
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
        if segment.clip == self._clip:
            self._go_to_segment()
        else:
            self._clip = segment.clip
            self._open_clip()

    def _open_clip(self) -> None:
        self.player.open(media_of(self._study, self._clip), self._clip)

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
            self.outcome.setText(" ".join(map(say, drafting.accept(self._study, [draft]))))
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
            self.outcome.setText(" ".join(map(say, notes)))
            self._settle(waiting)

        def accept() -> None:
            record(self, self._study, lambda own: drafting.accept(own, waiting.values()), done)

        if count := len(waiting):
            text = tr("Make items of all that are waiting ({count:,}), without looking at each?", count=count)
            confirm(self, text, tr("Accept"), accept)


def review_drafts(parent: QWidget, study: Study, then: Callable[[], object]) -> None:
    def show(found: drafting.Drafts) -> None:
        dialog = DraftsDialog(parent, study, found)
        dialog.finished.connect(lambda: then())
        dialog.open()

    run_on_study(parent, tr("Drafting…"), study, drafting.drafts_of, show)
