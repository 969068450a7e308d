"""Items that deserve a second look, each with its clip. A key can be corrected or an item dropped."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStackedWidget, QTabWidget

from egolink_desktop.media.locate import find_media
from egolink_desktop.model.items import LETTERS
from egolink_desktop.operations.scoring.review import Doubt, Review, correct_key, drop, restore, review
from egolink_desktop.report.results import Result, interval_text, percent
from egolink_desktop.study.clips import get_clip
from egolink_desktop.study.file import Study
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.study_jobs import ask_to_locate
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import column, empty_state, frame, named, row, split


class ReviewSection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self._doubts: list[Doubt] = []
        self._shown: Doubt | None = None
        self._clip = ""
        self.keymap = Keymap(
            self,
            tr("Item review"),
            [
                Action("correct", tr("Make this the key"), ("Ctrl+K",), self._correct, "key-outline"),
                Action("drop", tr("Drop item"), ("Ctrl+D",), self._drop, while_typing=True),
                Action("restore", tr("Restore item"), ("Ctrl+R",), self._restore),
            ],
        )
        self.buttons = {action: self.keymap.text_button(action) for action in self.keymap.actions}
        self.items = Table(tr("Items to review"), (tr("Benchmark"), tr("Item"), tr("Why")))
        self.items.selectionModel().selectionChanged.connect(self._show_item)
        self.player = PlayerPanel()
        self.player.locate_requested.connect(lambda: ask_to_locate(self, study, self._open_clip))
        self.text = named(QPlainTextEdit(readOnly=True), tr("The item and its flags"))
        self.answers = Table(tr("Answers"), (tr("Key"), tr("With the clip"), tr("Text only"), tr("Answer")))
        self.answers.selectionModel().selectionChanged.connect(self._offer)
        self.reason = named(QLineEdit(placeholderText=tr("Reason for dropping")), tr("Reason for dropping"))
        self.scores = Table(
            tr("Scores under both keys"),
            (
                tr("Benchmark"),
                tr("Who"),
                tr("Condition"),
                tr("Imported key"),
                tr("Corrected key, without dropped items"),
            ),
        )
        acts = row(self.buttons["correct"], (self.reason, 1), self.buttons["drop"], self.buttons["restore"])
        left = split("review/clip", Qt.Orientation.Vertical, (self.items, 2), (self.player, 3))
        right = frame(column((self.text, 2), (self.answers, 3), acts))
        self._tabs = named(QTabWidget(), tr("Item review"))
        self._tabs.addTab(
            split("review/sides", Qt.Orientation.Horizontal, (left, 1), (right, 1)), tr("Items")
        )
        self._tabs.addTab(self.scores, tr("Scores under both keys"))
        self._nothing = empty_state(
            "check-circle-outline",
            tr("Nothing to review"),
            tr(
                "An item appears here when people agree on another answer, answer it from text alone, or flag it."
            ),
        )
        self._pages = QStackedWidget()
        for page in (empty_state("timer-sand", tr("Scoring…"), ""), self._nothing, self._tabs):
            self._pages.addWidget(page)
        about = tr("Changes apply to people and models alike. The report gives the scores under both keys.")
        self.lay_out(tr("Item review"), about, row(), (self._pages, 1))
        self._reload()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.close()
        super().closeEvent(event)

    def _reload(self) -> None:
        self.load(review, self._show)

    def _show(self, found: Review) -> None:
        before, self._doubts = self._shown, list(found.doubts)
        self._shown = None
        self.items.set_rows(
            [
                (say(each.benchmark.title), each.items[0][1], " · ".join(map(say, each.reasons)))
                for each in self._doubts
            ]
        )
        self.scores.set_rows(
            [
                (
                    say(each.benchmark.title),
                    *map(name, (each.who, each.condition)),
                    _score(each.before),
                    _score(each.after),
                )
                for each in found.scores
            ]
        )
        self._pages.setCurrentWidget(self._tabs if self._doubts else self._nothing)
        if not self._doubts:
            self.player.clear()
        same = (place for place, each in enumerate(self._doubts) if before and each.items == before.items)
        self.items.selectRow(next(same, 0))

    def _show_item(self) -> None:
        if (chosen := self.items.chosen) is None:
            return
        doubt = self._shown = self._doubts[chosen]
        lines = [doubt.text]
        if len(doubt.items) > 1:
            lines.append(
                tr("Changes also apply to its repeats: {ids}", ids=", ".join(i for _, i in doubt.items[1:]))
            )
        if isinstance(doubt.key, str):
            lines.append(tr("The imported key is none of the choices: {key}", key=doubt.key))
        lines += [tr("Flagged by {subject}: {text}", subject=who, text=text) for who, text in doubt.flags]
        self.text.setPlainText("\n\n".join(lines))
        self.answers.set_rows(_answer_rows(doubt))
        self.reason.setText(doubt.dropped or "")
        self._offer()
        if doubt.clip != self._clip:
            self._clip = doubt.clip
            self._open_clip()

    def _open_clip(self) -> None:
        clip = get_clip(self.study, self._clip)
        self.player.open(find_media(clip), clip.path)

    def _new_key(self) -> int | None:
        doubt, chosen = self._shown, self.answers.chosen
        if doubt and chosen is not None and chosen < len(doubt.questions[0].choices) and chosen != doubt.key:
            return chosen
        return None

    def _offer(self) -> None:
        dropped = self._shown is not None and self._shown.dropped is not None
        self.buttons["correct"].setEnabled(self._new_key() is not None)
        self.buttons["drop"].setVisible(not dropped)
        self.buttons["restore"].setVisible(dropped)
        self.reason.setReadOnly(dropped)

    def _correct(self) -> None:
        if self._shown and (choice := self._new_key()) is not None:
            correct_key(self.study, self._shown, choice)
            self._reload()

    def _drop(self) -> None:
        if self._shown:
            drop(self.study, self._shown, self.reason.text().strip())
            self._reload()

    def _restore(self) -> None:
        if self._shown:
            restore(self.study, self._shown)
            self._reload()


def _score(result: Result | None) -> str:
    if result is None:
        return "–"
    return f"{percent(result.score.score)}  ({interval_text(result.score.ci95)}, n={result.score.n})"


def _answer_rows(doubt: Doubt) -> list[tuple[object, ...]]:
    if not doubt.questions:
        return []
    marks = {doubt.imported_key: tr("Imported"), doubt.key: tr("Key")}
    rows: list[tuple[object, ...]] = [
        (marks.get(place, ""), doubt.with_clip[place], doubt.text_only[place], f"{LETTERS[place]}  {text}")
        for place, text in enumerate(doubt.questions[0].choices)
    ]
    return [*rows, ("", doubt.with_clip[None], doubt.text_only[None], tr("No answer"))]
