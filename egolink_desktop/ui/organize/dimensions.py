"""This module lets the organizer choose which Track 1 dimension each question type counts in."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from egolink_desktop.metrics.questions import DIMENSIONS
from egolink_desktop.review.corrections import question_types, set_dimension
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import combo_box, hint
from egolink_desktop.ui.text import term, tr
from egolink_desktop.ui.widgets import card, label, without_wheel


def dimension_card(study: Study) -> QWidget:
    def choose(kind: str, place: int) -> None:
        set_dimension(study, kind, DIMENSIONS[place])

    form = QFormLayout()
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
    for kind in question_types(study):
        box = without_wheel(combo_box(kind.name, {each: term(each) for each in DIMENSIONS}))
        box.setCurrentText(term(kind.dimension))
        box.currentIndexChanged.connect(partial(choose, kind.name))
        form.addRow(label(f"{kind.name}  ({kind.questions})"), box)
    about = tr(
        "Track 1 has no official map from question types to its dimensions. Scores by type are always given too."
    )
    return card(label(tr("Dimensions"), "heading"), hint(about), form)
