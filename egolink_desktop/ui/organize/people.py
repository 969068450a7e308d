"""The study's annotators and subjects, and their progress."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from egolink_desktop.model.work import Assignment
from egolink_desktop.operations.design.roster import Workload, workloads
from egolink_desktop.operations.design.waves import deal_again
from egolink_desktop.operations.history import withdraw
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import add_person
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import codes_in, confirm, label, named, row

_PROGRESS_COLUMN = 3


class _ProgressBars(QStyledItemDelegate):
    """Paints a bar beside a cell's percentage."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        share, cell = int(index.data().rstrip("%")) / 100, QRectF(option.rect)
        left = option.fontMetrics.horizontalAdvance("100%") + 20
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
        self.codes = named(QLineEdit(placeholderText=tr("Codes, such as S01, S02")), tr("Codes"))
        self.codes.setFixedWidth(220)
        self.codes.returnPressed.connect(self._add)
        self.role = named(QComboBox(), tr("Role"))
        for role in ("subject", "annotator"):
            self.role.addItem(name(role), role)
        self.table = Table(tr("People"), (tr("Code"), tr("Role"), tr("Done"), tr("Progress")))
        self.table.setItemDelegateForColumn(_PROGRESS_COLUMN, _ProgressBars(self.table))
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self._workloads: list[Workload] = []
        self.outcome = label(role="muted", wrap=True)
        self.takers = named(
            QLineEdit(placeholderText=tr("To the others, or to these codes")), tr("Who gets the items")
        )
        self.takers.setFixedWidth(240)
        keymap = Keymap(
            self,
            tr("People"),
            [
                Action(
                    "add", tr("Add"), ("Ctrl+Return",), self._add, "account-plus-outline", while_typing=True
                ),
                Action(
                    "withdraw", tr("Withdraw"), ("Ctrl+Del",), self._ask_to_withdraw, "account-remove-outline"
                ),
            ],
        )
        self._withdraw_button = keymap.text_button("withdraw")
        dealing = self._dealing()
        acts = row(dealing, (self.outcome, 1), self._withdraw_button)
        adding = row(self.codes, self.role, keymap.text_button("add", "primary"))
        self.lay_out(
            tr("People"),
            tr("People are known by a code alone. Keep their names elsewhere."),
            adding,
            (self.table, 1),
            acts,
        )
        dealing.setVisible(study.settings.assigned and not study.settings.station)
        self._enable()
        self.load(workloads, self._show)

    def _dealing(self) -> QWidget:
        made = QWidget()  # it owns its keys, so that they go when it is hidden
        keymap = Keymap(
            made,
            tr("Deal again"),
            [
                Action(
                    "deal",
                    tr("Deal their items again"),
                    ("Ctrl+D",),
                    self._ask_to_deal,
                    "cards-outline",
                    while_typing=True,
                ),
                Action(
                    "fill",
                    tr("Fill the gaps"),
                    ("Ctrl+G",),
                    lambda: self._deal([]),
                    "playlist-plus",
                    while_typing=True,
                ),
            ],
        )
        self._deal_button, fill = map(keymap.text_button, keymap.actions)
        about = tr("Deals again the items that lost responses when someone withdrew.")
        fill.setToolTip(f"{about}  ({keymap.actions['fill'].key_names})")
        made.setLayout(row(self._deal_button, fill, self.takers))
        return made

    def _add(self) -> None:
        with self.study.writing():
            for code in codes_in(self.codes):
                add_person(self.study, code, self.role.currentData())
        self.codes.clear()
        self.load(workloads, self._show)

    @property
    def _chosen(self) -> Workload | None:
        return None if self.table.chosen is None else self._workloads[self.table.chosen]

    def _enable(self) -> None:
        chosen = self._chosen
        self._withdraw_button.setEnabled(chosen is not None)
        self._deal_button.setEnabled(
            chosen is not None and chosen.role == "subject" and chosen.done < chosen.total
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
        work = on_study(self.study, lambda own, _: withdraw(own, code))
        done = tr("Erased. Stations and exports that hold their work are not changed.")
        run_job(self, tr("Erasing…"), work, lambda _: self._report(done))

    def _ask_to_deal(self) -> None:
        if (chosen := self._chosen) and self._deal_button.isEnabled():
            text = tr(
                "Give the items that {code} has not finished to others? Their answers so far are kept. If "
                "they worked on a station, merge it first.",
                code=chosen.code,
            )
            confirm(self, text, tr("Deal again"), lambda: self._deal([chosen.code]))

    def _deal(self, drop_outs: list[str]) -> None:
        takers = codes_in(self.takers)
        work = on_study(self.study, lambda own, _: deal_again(own, drop_outs, takers))
        run_job(self, tr("Dealing…"), work, self._dealt)

    def _dealt(self, queues: dict[str, list[Assignment]]) -> None:
        self.takers.clear()
        count = sum(each.kind == "scored" for queue in queues.values() for each in queue)
        self._report(tr("Items dealt again: {count}.", count=count))

    def _report(self, text: str) -> None:
        self.outcome.setText(text)
        self.load(workloads, self._show)

    def _show(self, found: list[Workload]) -> None:
        self._workloads = found
        self.table.set_rows(
            [
                (
                    each.code,
                    name(each.role),
                    tr("{done} of {total}", done=each.done, total=each.total),
                    f"{100 * each.done // max(1, each.total)}%",
                )
                for each in found
            ]
        )
        self._enable()
