"""This module shows what a design will cost and give, and the last step of making one."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout, QWidget

from egolink_desktop.design import forecast as forecasting
from egolink_desktop.design.assigned import assigned_waves
from egolink_desktop.design.waves import next_name
from egolink_desktop.model.names import condition_name
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import hint, line_edit, spin_box, warning
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import Part, card, checkbox, column, label, row, scrolled


def _figure(figure: str, about: str) -> QLayout:
    return column(label(figure, "title"), hint(about), spacing=0)


def forecast_card(expected: forecasting.Forecast, buttons: Sequence[QWidget]) -> QWidget:
    hours = tr("{hours:.1f} hours", hours=expected.hours)
    lines: list[Part] = [
        _figure(f"{expected.items:,}", tr("items, of {count} available", count=expected.pool)),
        _figure(hours, tr("a subject, for up to {count} items", count=expected.most_items)),
        *(warning(say(each)) for each in expected.warnings),
    ]
    for each in expected.precisions:
        title, condition = say(each.benchmark.title), condition_name(each.benchmark, each.condition)
        about = tr("width of the interval: {benchmark}, {condition}", benchmark=title, condition=condition)
        lines.append(_figure(tr("{width:.0f} points", width=each.width * 100), about))
    usual = {"question": forecasting.QUESTION_SECONDS, "accuracy": forecasting.ACCURACY}
    if expected.is_paced_by_pilot:
        assumed = tr("Times are the pilot’s, where it took the benchmark.")
    elif not any(each.benchmark.is_task for each in expected.precisions):
        assumed = tr("This assumes {question} s a question and {accuracy:.0%} accuracy.", **usual)
    else:
        usual["task"] = forecasting.TASK_SECONDS // 60
        assumed = tr(
            "Assuming {question} s a question, {task} minutes a task and {accuracy:.0%} accuracy.", **usual
        )
    body = scrolled(column(*lines, None, spacing=12))
    return card(label(tr("What to expect"), "heading"), (body, 1), *buttons, hint(assumed))


class AssignStep(QWidget):
    """This step shows the design in plain words and the waves so far, and asks which wave to assign next."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self.summary, self._waves = label(role="prose", wrap=True), label(role="muted", wrap=True)
        self.name = line_edit(tr("Name of this wave (round of assignments)"))
        self.pilot = checkbox(tr("A pilot, never in the baseline, with subjects:"))
        self.pilot_size = spin_box(tr("Subjects in the pilot"), 1, 99, 2)
        self.pilot_size.setEnabled(False)
        self.pilot.toggled.connect(self.pilot_size.setEnabled)
        self.pilot.toggled.connect(self.refresh)
        naming = row(label(tr("Name of this wave (round of assignments)")), (self.name, 1))
        wave = card(naming, row(self.pilot, self.pilot_size, None), self._waves)
        self.setLayout(column((scrolled(column(self.summary, None, margin=6)), 1), wave))
        self.refresh()

    def refresh(self) -> None:
        lines = []
        for wave in assigned_waves(self._study):
            sizes = {"items": wave.items, "subjects": wave.subjects}
            lines.append(tr("“{name}”: {items} items, {subjects} subjects", name=wave.name, **sizes))
        self._waves.setText("\n".join(lines))
        self._waves.setVisible(bool(lines))
        self.name.setText(next_name(self._study, is_pilot=self.pilot.isChecked()))
