"""The study's annotators and subjects, and their progress."""

import re

from PySide6.QtWidgets import QComboBox, QLineEdit

from egolink_desktop.operations.people import Standing, standings
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import add_person
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, tr
from egolink_desktop.ui.widgets import button, named, row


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
        adding = row(self.codes, self.role, button(tr("Add"), self._add, "account-plus-outline", "primary"))
        self.lay_out(
            tr("People"),
            tr("People are known by a code alone. Keep their names elsewhere."),
            adding,
            (self.table, 1),
        )
        self.load(standings, self._show)

    def _add(self) -> None:
        with self.study.writing():
            for code in re.findall(r"[^\s,;，；、]+", self.codes.text()):
                add_person(self.study, code, self.role.currentData())
        self.codes.clear()
        self.load(standings, self._show)

    def _show(self, found: list[Standing]) -> None:
        self.table.set_rows(
            [
                (
                    each.code,
                    name(each.role),
                    tr("{done} of {total}", done=each.done, total=each.total),
                    f"{each.done / max(1, each.total):.0%}",
                )
                for each in found
            ]
        )
