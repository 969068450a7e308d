"""What a design will cost and give, and the last step of making one."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from egolink_desktop.model.names import condition_name
from egolink_desktop.operations.design import forecast as forecasting
from egolink_desktop.operations.design.waves import next_name, subjects_of
from egolink_desktop.study.file import Study
from egolink_desktop.study.waves import all_waves
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import card, checkbox, column, label, named, row, scrolled


def forecast_card(expected: forecasting.Forecast, mend: Sequence[QWidget]) -> QWidget:
    figures = [
        (f"{expected.items:,}", tr("items, of {count} available", count=expected.pool)),
        (
            tr("{hours:.1f} hours", hours=expected.hours),
            tr("a subject, for up to {count} items", count=expected.most_items),
        ),
        *(
            (
                tr("{width:.0f} points", width=each.width * 100),
                tr(
                    "width of the interval: {benchmark}, {condition}",
                    benchmark=say(each.benchmark.title),
                    condition=condition_name(each.benchmark, each.condition),
                ),
            )
            for each in expected.precisions
        ),
    ]
    assumed = tr(
        "Assuming {question} s a question, {task} minutes a task and {accuracy:.0%} accuracy.",
        question=forecasting.QUESTION_SECONDS,
        task=forecasting.TASK_SECONDS // 60,
        accuracy=forecasting.ACCURACY,
    )
    lines = [
        column(label(figure, "title"), label(about, "muted", wrap=True), spacing=0)
        for figure, about in figures
    ]
    assumed = (
        tr("Times are the pilot’s, where it took the benchmark.") if expected.is_paced_by_pilot else assumed
    )
    warnings = [label(say(each), "warning", wrap=True) for each in expected.warnings]
    body = scrolled(column(*lines[:2], *warnings, *lines[2:], None, spacing=12))
    return card(label(tr("What to expect"), "heading"), (body, 1), *mend, label(assumed, "muted", wrap=True))


class DealingStep(QWidget):
    """The design in plain words, the waves so far, and which to deal next."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self.summary, self._waves = label(role="prose", wrap=True), label(role="muted", wrap=True)
        self.name = named(QLineEdit(), tr("The wave’s name"))
        self.pilot = checkbox(tr("A pilot, never in the baseline, with subjects:"))
        self.pilot_size = named(QSpinBox(minimum=1, maximum=99, value=2), tr("Subjects in the pilot"))
        self.pilot_size.setEnabled(False)
        self.pilot.toggled.connect(self.pilot_size.setEnabled)
        self.pilot.toggled.connect(self.refresh)
        wave = card(
            row(label(tr("The wave’s name")), (self.name, 1)),
            row(self.pilot, self.pilot_size, None),
            self._waves,
        )
        self.setLayout(column((scrolled(column(self.summary, None, margin=6)), 1), wave))
        self.refresh()

    def refresh(self) -> None:
        waves = all_waves(self._study)
        self._waves.setText(
            "\n".join(
                tr(
                    "“{name}”: {items} items, {subjects} subjects",
                    name=wave.name,
                    items=len(wave.deal.items),
                    subjects=len(subjects_of(self._study, wave)),
                )
                for wave in waves
            )
        )
        self._waves.setVisible(bool(waves))
        self.name.setText(next_name(self._study, is_pilot=self.pilot.isChecked()))
