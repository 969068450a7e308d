"""This module shows annotators the codebook: what each emotion and degree means, with examples to play."""

from functools import partial

from PySide6.QtWidgets import QWidget

from egolink_desktop.annotating.codebook import Codebook, degree_entry
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.segments import Segment
from egolink_desktop.review.footage import media_of
from egolink_desktop.study import Study
from egolink_desktop.ui.annotate.inspector import degree_names
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.text import term, tr
from egolink_desktop.ui.widgets import button, card, column, frame, label, row, scrolled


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
        self.player.open(media_of(self._study, example.clip), example.clip)

    def _play(self) -> None:
        if self._example:
            self.player.play_range(self._example.start, self._example.end)
