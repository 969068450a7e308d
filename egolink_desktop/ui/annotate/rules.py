"""This module shows the help page, which has the study's codebook and the rules of labelling."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from egolink_desktop.annotating.codebook import codebook_of
from egolink_desktop.study import Study
from egolink_desktop.ui.annotate.codebook import CodebookView
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, card, column, frame, grid, label, named, row, scrolled


class RulesPage(QDialog):
    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Codebook"))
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
