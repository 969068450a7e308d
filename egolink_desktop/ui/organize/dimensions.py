"""Which Track 1 dimension each question type counts in."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from egolink_desktop.metrics.questions import DIMENSIONS, dimension_of
from egolink_desktop.review.corrections import set_dimension
from egolink_desktop.study import Study, items
from egolink_desktop.ui.forms import combo_box, hint
from egolink_desktop.ui.text import term, tr
from egolink_desktop.ui.widgets import card, label, without_wheel


def dimension_card(study: Study) -> QWidget:
    def choose(kind: str, place: int) -> None:
        set_dimension(study, kind, DIMENSIONS[place])

    benchmarks = study.benchmarks
    chosen = study.settings.dimensions
    questions = (each for each in items.all_questions(study) if benchmarks[each.benchmark].has_dimensions)
    kinds = Counter(each.facts.get("type", "") for each in questions)
    form = QFormLayout()
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
    for kind in sorted(filter(None, kinds)):
        box = without_wheel(combo_box(kind, {each: term(each) for each in DIMENSIONS}))
        box.setCurrentText(term(chosen.get(kind) or dimension_of(kind)))
        box.currentIndexChanged.connect(partial(choose, kind))
        form.addRow(label(f"{kind}  ({kinds[kind]})"), box)
    about = tr(
        "Track 1 has no official map from question types to its dimensions. Scores by type are always given too."
    )
    return card(label(tr("Dimensions"), "heading"), hint(about), form)
