"""An agreement report on the screen."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from egolink_desktop.model.errors import Message
from egolink_desktop.report.agreement import Agreement, AgreementReport, statistic_text
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.agreement_matrix import ConfusionMatrix
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, term, tr
from egolink_desktop.ui.widgets import card, column, frame, grid, label, named, row, scrolled, split


class AgreementView(QWidget):
    opened = Signal(str)  # a clip to adjudicate

    def __init__(self, report: AgreementReport, clip: str = "") -> None:
        super().__init__()
        self._clips = [each.clip for each in report.clips]
        self.clips = Table(
            tr("Clips, worst agreement first"), (tr("Clip"), "F1", tr("Gold"), tr("Annotators"))
        )
        self.clips.set_rows(
            [
                (
                    each.clip,
                    _shown("f1", each.f1),
                    tr("Done") if each.adjudicated else tr("To do"),
                    ", ".join(each.annotators),
                )
                for each in report.clips
            ]
        )
        waiting = [each.clip for each in report.clips if not each.adjudicated]
        self.clips.selectRow(self._clips.index(clip if clip in self._clips else (waiting or self._clips)[0]))
        self.clips.doubleClicked.connect(self._open)
        opening = Action("open", tr("Adjudicate"), ("Return", "Enter"), self._open, "gavel")
        keymap = Keymap(self, tr("Agreement"), [opening])
        done = tr(
            "{done} of {total} adjudicated", done=len(self._clips) - len(waiting), total=len(self._clips)
        )
        heading = column(label(tr("Worst agreement first"), "heading"), label(done, "muted"), spacing=0)
        worst = frame(column(row(heading, None, keymap.text_button("open")), (self.clips, 1)))

        self.matrix = ConfusionMatrix(report.confusion)
        key = tr("What two annotators called the same segment. “None” means that only one marked it.")
        self.tabs = named(QTabWidget(), tr("Agreement"))
        self.tabs.addTab(_overall(report), tr("Overall"))
        self.tabs.addTab(
            _table(tr("Pair"), {" · ".join(pair): each for pair, each in report.pairs.items()}),
            tr("Per pair"),
        )
        self.tabs.addTab(_table(tr("Emotion"), report.emotions), tr("Per emotion"))
        self.tabs.addTab(
            frame(column((self.matrix, 1), label(key, "muted", wrap=True), margin=8)), tr("Confusion")
        )
        self.setLayout(column(split("agreement", Qt.Orientation.Horizontal, (self.tabs, 68), (worst, 32))))

    def _open(self) -> None:
        if (chosen := self.clips.chosen) is not None:
            self.opened.emit(self._clips[chosen])


def _shown(key: str, value: float | Message | None) -> str:
    return "–" if value is None or isinstance(value, Message) else statistic_text(key, value)


def _overall(report: AgreementReport) -> QWidget:
    tiles = [
        card(
            label(_shown(key, value), "title"),
            label(name(key), "muted", wrap=True),
            *([label(say(value), "warning", wrap=True)] if isinstance(value, Message) else []),
            None,
        )
        for key, value in report.overall.statistics.items()
    ]
    basis = label(tr("Clips compared: {clips}", clips=report.overall.clips), "muted")
    notes = [label(say(note), "warning", wrap=True) for note in report.notes]
    return scrolled(column(basis, *notes, grid(tiles, 4), None, margin=6))


def _table(what: str, groups: Mapping[str, Agreement]) -> QWidget:
    """A column for each group, since statistics have the longer names. A dash is explained below."""
    keys = list(dict.fromkeys(key for each in groups.values() for key in each.statistics))
    table = Table(what, (what, *map(term, groups)))
    table.set_rows(
        [
            (tr("Clips"), *(each.clips for each in groups.values())),
            *(
                (name(key), *(_shown(key, each.statistics.get(key)) for each in groups.values()))
                for key in keys
            ),
        ]
    )
    why = dict.fromkeys(
        say(value)
        for each in groups.values()
        for value in each.statistics.values()
        if isinstance(value, Message)
    )
    return frame(column((table, 1), *(label(f"–  {text}", "muted", wrap=True) for text in why), spacing=4))
