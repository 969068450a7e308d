"""The roster: everyone's state and progress, and what can be done for them."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from egolink_desktop.model.codes import folded_code
from egolink_desktop.model.errors import UserError
from egolink_desktop.operations.design.gaps import Redealt, deal_again
from egolink_desktop.operations.design.roster import Person, exclude, roster
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import add_person
from egolink_desktop.study.withdrawal import withdraw
from egolink_desktop.ui.ask_text import AskText
from egolink_desktop.ui.files import ask_files
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.organize.sending import SendDialog, merge_returns
from egolink_desktop.ui.study_jobs import ask_to_export, on_study
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import codes_in, confirm, label, named, row, tell

_PROGRESS_COLUMN = 8


class _ProgressBars(QStyledItemDelegate):
    """Paints a bar beside a cell's "3 / 10"."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        done, dealt = map(int, index.data().split(" / "))
        share, cell = done / max(1, dealt), QRectF(option.rect)
        left = option.fontMetrics.horizontalAdvance("0000 / 0000") + 8
        width = max(0, min(420, cell.width() - left - 12))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for part, colour in (
            (1, colours().border),
            (share, colours().good if share == 1 else colours().accent),
        ):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(cell.left() + left, cell.center().y() - 4, width * part, 8), 4, 4)
        painter.restore()


class PeopleSection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.everyone: list[Person] = []
        self._listed: list[Person] = []
        self.search = named(
            QLineEdit(placeholderText=tr("Find a person, or confirm a completion code")), tr("Find a person")
        )
        self.search.textChanged.connect(self._list)
        columns = (
            tr("Code"),
            tr("Role"),
            tr("Wave"),
            tr("State"),
            tr("Consent"),
            tr("Hours"),
            tr("Checks"),
            tr("Training"),
            tr("Progress"),
        )
        self.table = Table(tr("People"), columns)
        self.table.setItemDelegateForColumn(_PROGRESS_COLUMN, _ProgressBars(self.table))
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self.about = named(QPlainTextEdit(readOnly=True), tr("About this person"))
        self.about.setFixedHeight(76)
        keymap = Keymap(
            self,
            tr("People"),
            [
                Action("add", tr("Add…"), ("Ctrl+Shift+A",), self._ask_to_add, "account-plus-outline"),
                Action("export", tr("Export with pay…"), ("Ctrl+E",), self._ask_for_rate, "export"),
                Action("merge", tr("Merge returns…"), ("Ctrl+G",), self._ask_to_merge, "call-merge"),
                Action("send", tr("Send work…"), ("Ctrl+P",), self._ask_to_send, "send"),
                Action(
                    "fill",
                    tr("Fill the gaps…"),
                    ("Ctrl+Shift+G",),
                    lambda: self._ask_to_deal([]),
                    "playlist-plus",
                ),
                Action("deal", tr("Dropped out…"), ("Ctrl+D",), self._drop_out, "cards-outline"),
                Action(
                    "exclude", tr("Exclude…"), ("Ctrl+X",), self._ask_to_exclude, "account-cancel-outline"
                ),
                Action(
                    "include", tr("Count again"), ("Ctrl+Shift+X",), lambda: self._exclude(None), "restore"
                ),
                Action(
                    "withdraw", tr("Withdraw"), ("Ctrl+Del",), self._ask_to_withdraw, "account-remove-outline"
                ),
            ],
        )
        self.buttons = {
            action: keymap.text_button(action, "primary" if action == "send" else "")
            for action in keymap.actions
        }
        add, export, merge, send, fill, *own = self.buttons.values()
        about = tr("People are known by a code alone. Keep their names elsewhere.")
        self.lay_out(
            tr("People"),
            about,
            row(merge, send),
            row((self.search, 1), add, export),
            (self.table, 1),
            self.about,
            row(fill, None, *own),
        )
        fill.setEnabled(study.settings.assigned)
        self._show_chosen()
        self._reload()

    def _reload(self) -> None:
        def show(found: list[Person]) -> None:
            self.everyone = found
            self._list()

        self.load(roster, show)

    def _list(self) -> None:
        before, wanted = self._chosen, folded_code(self.search.text()).replace("-", "")
        self._listed = [
            each
            for each in self.everyone
            if wanted in folded_code(f"{each.code} {each.wave} {name(each.state)}").replace("-", "")
            or wanted in (code.lower().replace("-", "") for code in each.completion_codes)
        ]
        self.table.set_rows(
            [
                (
                    each.code,
                    name(each.role),
                    each.wave,
                    tr("Too few to count yet")
                    if each.state == "excluded" and each.has_work
                    else name(each.state),
                    {True: "✓", False: "–", None: ""}[each.consented],
                    f"{each.hours:.2f}",
                    f"{each.checks_passed} / {each.checks}" if each.checks else "",
                    ""
                    if each.training.f1 is None
                    else tr("F1 {f1:.2f} on {count}", f1=each.training.f1, count=each.training.clips),
                    f"{each.done} / {each.dealt}",
                )
                for each in self._listed
            ]
        )
        self.table.selectRow(
            next(
                (
                    at
                    for at, each in enumerate(self._listed)
                    if before and (each.code, each.role) == (before.code, before.role)
                ),
                0,
            )
        )
        self._show_chosen()

    @property
    def _chosen(self) -> Person | None:
        return None if self.table.chosen is None else self._listed[self.table.chosen]

    def _show_chosen(self) -> None:
        chosen = self._chosen
        self.about.setPlainText("\n".join(_facts(chosen)) if chosen else "")
        for action in ("exclude", "withdraw"):
            self.buttons[action].setEnabled(chosen is not None)
        self.buttons["deal"].setEnabled(bool(chosen and chosen.wave and chosen.has_work))
        self.buttons["exclude"].setVisible(not (chosen and chosen.reason))
        self.buttons["include"].setVisible(bool(chosen and chosen.reason))

    def _ask_to_add(self) -> None:
        role = named(QComboBox(), tr("Role"))
        for each in ("subject", "annotator"):
            role.addItem(name(each), each)

        def add(text: str) -> None:
            with self.study.writing():
                for code in codes_in(text):
                    add_person(self.study, code, role.currentData())
            self._reload()

        AskText(self, tr("Codes, such as S01, S02"), tr("Add"), add, role).open()

    def _ask_for_rate(self) -> None:
        def export(text: str) -> None:
            if not re.fullmatch(r"(\d+([.,]\d{1,2})?)?", text):
                raise UserError("the rate of pay must be a number from 0 up")
            ask_to_export(self, self.study, "people", rate=float(text.replace(",", ".")) if text else None)

        AskText(self, tr("Pay for an hour (optional)"), tr("Export"), export, needed=False).open()

    def _ask_to_merge(self) -> None:
        ask_files(
            self,
            tr("Choose the files that people sent back"),
            lambda paths: merge_returns(self, self.study, paths, self._reload),
        )

    def _ask_to_send(self, ticked: Collection[str] = ()) -> None:
        left = [each for each in self.everyone if each.done < each.dealt and each.state != "dropped_out"]
        dialog = SendDialog(
            self,
            self.study,
            left,
            ticked or [each.code for each in left if each.has_work and not each.is_away],
        )
        dialog.accepted.connect(self._reload)
        dialog.open()

    def _ask_to_exclude(self) -> None:
        if chosen := self._chosen:
            AskText(
                self,
                tr("Why is {code} left out of the scores? The report will say.", code=chosen.code),
                tr("Exclude"),
                self._exclude,
            ).open()

    def _exclude(self, reason: str | None) -> None:
        if chosen := self._chosen:
            run_job(
                self,
                tr("Recording…"),
                on_study(self.study, lambda own, _: exclude(own, chosen.code, reason)),
                lambda _: self._reload(),
            )

    def _ask_to_withdraw(self) -> None:
        if chosen := self._chosen:
            text = tr(
                "Erase {code} and all their work, from the study and its backups? This cannot be undone, "
                "and the code cannot be used again.",
                code=chosen.code,
            )
            confirm(self, text, tr("Withdraw"), lambda: self._withdraw(chosen.code), erases=True)

    def _withdraw(self, code: str) -> None:
        def done(deleted: list[Path]) -> None:
            self._reload()
            lost = (
                [tr("Backups that could not be cleaned, and were deleted: {count}", count=len(deleted))]
                if deleted
                else []
            )
            tell(
                self,
                tr("Withdraw"),
                "\n\n".join(
                    [tr("Erased. Stations and exports that hold their work are not changed."), *lost]
                ),
            )

        run_job(self, tr("Erasing…"), on_study(self.study, lambda own, _: withdraw(own, code)), done)

    def _drop_out(self) -> None:
        if (chosen := self._chosen) and self.buttons["deal"].isEnabled():
            self._ask_to_deal([chosen.code])

    def _ask_to_deal(self, drop_outs: list[str]) -> None:
        def deal(text: str) -> None:
            run_job(
                self,
                tr("Dealing…"),
                on_study(self.study, lambda own, _: deal_again(own, drop_outs, codes_in(text))),
                self._dealt,
            )

        about = (
            tr(
                "{code}’s answers so far are kept; merge their latest results first. The rest goes to others.",
                code=drop_outs[0],
            )
            if drop_outs
            else tr("Items that lost responses to a withdrawal, an exclusion or a refusal are dealt again.")
        )
        question = tr("To whom? Give new codes, or leave it blank for the other subjects.")
        AskText(self, question, tr("Deal again"), deal, label(about, "muted", wrap=True), needed=False).open()

    def _dealt(self, dealt: Redealt) -> None:
        self._reload()
        count = sum(each.kind == "scored" for queue in dealt.queues.values() for each in queue)
        text = "\n".join([tr("Items dealt again: {count}.", count=count), *map(say, dealt.warnings[:8])])
        if dealt.to_pack:
            confirm(
                self, text, tr("Send new packs…"), lambda: self._ask_to_send(dealt.to_pack), no=tr("Close")
            )
        else:
            tell(self, tr("Deal again"), text)


def _facts(person: Person) -> Iterator[str]:
    if person.completion_codes:
        codes = ", ".join(person.completion_codes)
        is_confirmed = person.done >= person.dealt
        yield (
            tr("Completion code: {codes}. All of their work is here.", codes=codes)
            if is_confirmed
            else tr("Completion code: {codes}. Their work is not all here yet.", codes=codes)
        )
    if person.reason:
        yield tr("Excluded by you: {reason}", reason=person.reason)
    if rules := [name(rule) for rule in person.broken if rule != "by_hand"]:
        yield tr("Rules broken: {rules}", rules=", ".join(rules))
    answers = {tr("Sound check"): name(person.sound)} if person.sound else {}
    yield "  ·  ".join(f"{text}: {answer}" for text, answer in (answers | dict(person.answers)).items())
