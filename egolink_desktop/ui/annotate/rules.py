"""This module shows the help page, which has the study's codebook and the rules of labelling."""

from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from egolink_desktop.annotating.codebook import Codebook, codebook_of, degree_entry
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.segments import Segment
from egolink_desktop.review.footage import media_of
from egolink_desktop.study import Study
from egolink_desktop.ui.annotate.inspector import degree_names
from egolink_desktop.ui.forms import Dialog
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.study_jobs import ask_to_locate
from egolink_desktop.ui.text import term, tr
from egolink_desktop.ui.widgets import button, card, column, frame, grid, label, named, row, scrolled


def _shortened(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:14]}…{text[-15:]}"


class CodebookView(QWidget):
    def __init__(self, study: Study, codebook: Codebook) -> None:
        super().__init__()
        self._study = study
        self._example: Segment | None = None
        self.player = PlayerPanel()
        self._caption = label(tr("Choose an example to play it."), "muted", wrap=True)
        self.player.opened.connect(self._play)
        self.player.locate_requested.connect(lambda: ask_to_locate(self, study, self._load))
        meanings, examples = codebook.definitions, grouped(codebook.examples, lambda each: each.emotion)
        entries = [(term(each.name), each.name) for each in codebook.emotions]
        entries += [(title, degree_entry(degree)) for degree, title in degree_names().items()]
        cards = [
            card(
                label(title, "heading"),
                *([label(meanings[entry], wrap=True)] if entry in meanings else []),
                *(row(self._example_button(each), None) for each in examples.get(entry, ())),
            )
            for title, entry in entries
            if entry in meanings or entry in examples
        ]
        watching = frame(column((self.player, 1), self._caption))
        self.setLayout(row((scrolled(column(*cards, None)), 2), (watching, 3), spacing=12))
        watching.setVisible(bool(examples))

    def _example_button(self, example: Segment) -> QWidget:
        title = _shortened(f"{example.person} · {degree_names().get(example.degree or 0, '')}".strip(" ·"))
        return button(title, partial(self._open, example), "play")

    def _open(self, example: Segment) -> None:
        self._example = example
        self._caption.setText(f"{example.person}: {term(example.emotion)}. {example.reason}")
        self._load()

    def _load(self) -> None:
        if self._example:
            self.player.open(media_of(self._study, self._example.clip), self._example.clip)

    def _play(self) -> None:
        if self._example:
            self.player.play_range(self._example.start, self._example.end)


class RulesPage(Dialog):
    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent, tr("Codebook"))
        self.resize(1000, 580)
        rules = {
            tr("1. Whose view is it?"): tr(
                "Begin by deciding whether the clip was filmed from the view of someone who takes part in "
                "it. F switches between yes and no."
            ),
            tr("2. Rate the whole clip"): tr(
                "Give its mood a number from −3, very negative, to +3, very positive. G raises it and V "
                "lowers it. A neutral clip is 0 and can be finished without any segment."
            ),
            tr("3. Mark the display, not the cause"): tr(
                "A segment covers the time in which a face or a voice shows the emotion. If a plate "
                "breaks and someone gasps a moment later, mark the gasp."
            ),
            tr("4. One person, one emotion"): tr(
                "Each emotion that each person shows gets its own segment, even if they overlap. The "
                "camera wearer is “I”; describe anyone else by their looks."
            ),
            tr("5. Give a degree and a reason"): tr(
                "Say how strong the emotion is, and explain it in a whole sentence that names what "
                "happened: “She is startled because the plate broke behind her.”"
            ),
            tr("6. Do not guess"): tr(
                "If you cannot tell whether an emotion is there, mark nothing. Flag the clip if the "
                "organizer should look at it."
            ),
        }
        cards = [card(label(title, "heading"), label(text, wrap=True), None) for title, text in rules.items()]
        source = label(tr("These follow the scheme of the E3 data set."), "muted")
        closing = row(None, button(tr("Close"), self.accept, role="primary"))
        tabs, codebook = named(QTabWidget(), tr("Codebook")), codebook_of(study)
        tabs.setUsesScrollButtons(False)
        if codebook.definitions or codebook.examples:
            view = CodebookView(study, codebook)
            self.finished.connect(view.player.close)
            tabs.addTab(frame(column(view, margin=8)), tr("Emotions and degrees"))
        tabs.addTab(scrolled(column(grid(cards, 2), source, margin=8)), tr("Labelling rules"))
        self.setLayout(column((tabs, 1), closing, margin=16, spacing=12))
