"""A protocol as pages of fields."""

import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from egolink_desktop.formats.settings_files import checked
from egolink_desktop.model.benchmarks import Benchmarks
from egolink_desktop.model.protocol import Customer, Presentation, Protocol
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import (
    card,
    checkbox,
    column,
    frame,
    grid,
    label,
    named,
    row,
    scrolled,
    without_wheel,
)

Line = tuple[str, QWidget]


def _group(title: str, about: str, *lines: Line) -> QWidget:
    form = QFormLayout()
    form.setHorizontalSpacing(14)
    for text, widget in lines:
        if text:
            form.addRow(label(text), named(widget, f"{title}: {text}"))
        else:
            form.addRow(widget)
    return card(label(title, "heading"), *([label(about, "muted", wrap=True)] if about else []), form)


def _page(*groups: QWidget) -> QWidget:
    return scrolled(column(*groups, None, spacing=10))


class ProtocolForm(QObject):
    changed = Signal()

    def __init__(self, protocol: Protocol, benchmarks: Benchmarks) -> None:
        super().__init__()
        self._titles = {each.name: say(each.title) for each in benchmarks.values() if each.kind == "question"}
        self._start = protocol.model_dump()
        self._readers: dict[str, Callable[[], object]] = {}
        self.fields: dict[str, QWidget] = {}  # by place in the TOML file
        self.pages = {
            tr("Items"): self._items(),
            tr("People"): self._people(),
            tr("Conditions"): self._conditions(),
            tr("Sitting"): self._sitting(),
            tr("Exclusions"): self._exclusions(),
        }

    def protocol(self) -> Protocol:
        fields: dict[str, dict[str, object]] = {}
        for place, read in self._readers.items():
            part, field = place.split(".")
            fields.setdefault(part, {})[field] = read()
        return checked(Protocol, fields)

    def _items(self) -> QWidget:
        subsets = {"all": tr("All"), "official": tr("The official 100")}
        return _page(
            _group(
                tr("Time"),
                "",
                (
                    tr("Budget, hours a subject"),
                    self._number("design.budget_hours", 0.25, 1000, unset=tr("None"), step=0.25),
                ),
                (
                    "",
                    self._switch(
                        "design.leave_out_missing_media", tr("Leave out items whose clip is not found")
                    ),
                ),
            ),
            _group(
                tr("Questions"),
                tr("A sample is seeded and keeps each dimension’s share. Repeated questions count once."),
                (tr("Benchmarks"), self._some_of("questions.benchmarks", self._titles)),
                (tr("Sample of each"), self._samples("questions.samples")),
                (tr("Sample of the rest"), self._number("questions.sample", 0, 1_000_000, unset=tr("All"))),
                (tr("Only these ids"), self._ids("questions.ids")),
            ),
            _group(
                tr("Track 2 tasks"),
                "",
                (tr("Subset"), self._one_of("tasks.subset", subsets)),
                (tr("Sample"), self._number("tasks.sample", 0, 1_000_000, unset=tr("All"))),
                (tr("Only these ids"), self._ids("tasks.ids")),
                ("", self._switch("tasks.leave_out_flagged", tr("Leave out tasks that Check flags"))),
            ),
        )

    def _people(self) -> QWidget:
        return _page(
            _group(
                tr("Subjects"),
                tr("People are a sample too: with three subjects the interval is very wide."),
                (tr("Subjects"), self._number("design.subjects", 1, 999)),
                (tr("Responses per item"), self._number("design.responses_per_item", 1, 999)),
                (tr("Seed"), self._number("design.seed", -1e15, 1e15)),
                (
                    "",
                    self._switch(
                        "design.new_items", tr("A further wave takes only items that no earlier one had")
                    ),
                ),
            ),
            _group(
                tr("Prior knowledge"),
                tr("One question can give away another on the same clip."),
                ("", self._switch("design.allow_same_clip", tr("Allow two questions on one clip"))),
                (
                    "",
                    self._switch(
                        "design.allow_annotated_clips", tr("Allow clips that the subject annotated")
                    ),
                ),
            ),
        )

    def _conditions(self) -> QWidget:
        subtitles = {"off": tr("Off"), "on": tr("On"), "both": tr("Compare on and off")}

        def limits(part: str) -> list[Line]:
            return [
                (tr("Time limit, seconds"), self._number(f"{part}.time_limit", 1, 86_400, unset=tr("None"))),
                ("", self._switch(f"{part}.must_watch", tr("The clip must be watched before answering"))),
            ]

        return _page(
            _group(
                tr("Questions"),
                tr(
                    "Responses are shared among the conditions, which show how much a question needs the video."
                ),
                (
                    tr("Conditions"),
                    self._some_of(
                        "questions.conditions", {each: name(each) for each in get_args(Presentation)}
                    ),
                ),
                (tr("Subtitles"), self._one_of("questions.subtitles", subtitles)),
                *limits("questions"),
            ),
            _group(
                tr("Track 2 tasks"),
                tr("Only the language model is the customer that models faced."),
                (
                    tr("Customers"),
                    self._some_of("tasks.customers", {each: name(each) for each in get_args(Customer)}),
                ),
                *limits("tasks"),
            ),
        )

    def _sitting(self) -> QWidget:
        return _page(
            _group(
                tr("During the sitting"),
                "",
                (tr("Practice questions"), self._number("sitting.practice", 0, 50)),
                (tr("Attention checks"), self._number("sitting.attention_checks", 0, 50)),
                (tr("Minutes between breaks"), self._number("sitting.break_minutes", 1, 600)),
                ("", self._switch("sitting.ask_confidence", tr("Ask how sure the subject is"))),
            ),
            _group(
                tr("Before it"),
                "",
                (
                    tr("Consent"),
                    self._prose("sitting.consent", tr("The text that your ethics review approved")),
                ),
                (
                    tr("Instructions"),
                    self._prose("sitting.instructions", tr("Added to the standard instructions")),
                ),
                (tr("Questionnaire"), self._questionnaire("sitting.questionnaire")),
            ),
        )

    def _exclusions(self) -> QWidget:
        off = tr("No rule")
        return _page(
            _group(
                tr("Who is left out"),
                tr("Decide before anyone answers. The report gives the results before and after."),
                (
                    tr("Most attention checks failed"),
                    self._number("exclusions.max_failed_checks", 0, 1_000_000, unset=off),
                ),
                (
                    tr("Least median seconds an item"),
                    self._number("exclusions.min_median_seconds", 1, 86_400, unset=off),
                ),
                (
                    tr("Least share of items finished"),
                    self._number("exclusions.min_completion", 0, 1, unset=off),
                ),
            )
        )

    def _initial(self, place: str) -> Any:
        part, field = place.split(".")
        return self._start[part][field]

    def _bind(
        self, place: str, widget: QWidget, read: Callable[[], object], *signals: SignalInstance
    ) -> QWidget:
        """A field that nobody touches keeps its exact value, which its widget may round or reflow."""

        def touch() -> None:
            self._readers[place] = read
            self.changed.emit()

        self._readers[place], self.fields[place] = lambda: self._initial(place), widget
        for signal in signals:
            signal.connect(touch)
        return widget

    def _number(self, place: str, lowest: float, highest: float, unset: str = "", step: float = 1) -> QWidget:
        """With `unset`, one step below the lowest means no value."""
        step = 0.05 if highest == 1 else step
        box = without_wheel(QDoubleSpinBox(decimals=2 if step < 1 else 0, singleStep=step))
        box.setRange(lowest - step if unset else lowest, highest)
        box.setSpecialValueText(unset)
        box.setValue(box.minimum() if self._initial(place) is None else self._initial(place))
        box.setFixedWidth(130)
        return self._bind(place, box, lambda: None if box.value() < lowest else box.value(), box.valueChanged)

    def _samples(self, place: str) -> QWidget:
        boxes = {}
        for benchmark, title in self._titles.items():
            box = boxes[benchmark] = named(without_wheel(QSpinBox(minimum=-1, maximum=1_000_000)), title)
            box.setSpecialValueText("–")
            box.setValue(self._initial(place).get(benchmark, -1))
        layout = grid(
            [
                frame(row(label(self._titles[benchmark], "muted"), box, None))
                for benchmark, box in boxes.items()
            ],
            2,
        )
        layout.setContentsMargins(0, 0, 0, 0)
        return self._bind(
            place,
            frame(layout),
            lambda: {benchmark: box.value() for benchmark, box in boxes.items() if box.value() >= 0},
            *(box.valueChanged for box in boxes.values()),
        )

    def _switch(self, place: str, text: str) -> QWidget:
        box = checkbox(text, self._initial(place))
        return self._bind(place, box, box.isChecked, box.toggled)

    def _one_of(self, place: str, options: Mapping[str, str]) -> QWidget:
        box = without_wheel(QComboBox())
        for value, text in options.items():
            box.addItem(text, value)
        box.setCurrentIndex(box.findData(self._initial(place)))
        box.setFixedWidth(200)
        return self._bind(place, box, box.currentData, box.currentIndexChanged)

    def _some_of(self, place: str, options: Mapping[str, str]) -> QWidget:
        chosen = options if self._initial(place) is None else self._initial(place)
        boxes = {value: checkbox(text, value in chosen) for value, text in options.items()}
        layout = grid(list(boxes.values()), 4)
        layout.setContentsMargins(0, 0, 0, 0)
        return self._bind(
            place,
            frame(layout),
            lambda: [value for value, box in boxes.items() if box.isChecked()],
            *(box.toggled for box in boxes.values()),
        )

    def _ids(self, place: str) -> QWidget:
        line = QLineEdit(
            placeholderText=tr("Optional: paste ids, with commas or spaces between"), maxLength=10**7
        )
        line.setText(", ".join(self._initial(place)))
        return self._bind(place, line, lambda: re.findall(r"[^\s,;，]+", line.text()), line.textChanged)

    def _prose(self, place: str, hint: str) -> QWidget:
        box = _text_box(self._initial(place), hint)
        return self._bind(place, box, box.toPlainText, box.textChanged)

    def _questionnaire(self, place: str) -> QWidget:
        def read() -> object:
            lines = ([part.strip() for part in line.split("|")] for line in box.toPlainText().splitlines())
            return [
                {"text": text, "options": [each for each in options if each]}
                for text, *options in lines
                if text
            ]

        written = "\n".join(" | ".join([query["text"], *query["options"]]) for query in self._initial(place))
        box = _text_box(written, tr("One question a line. For choices: Do you speak Chinese? | Yes | No"))
        return self._bind(place, box, read, box.textChanged)


def _text_box(text: str, hint: str) -> QPlainTextEdit:
    box = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
    box.setPlainText(text)
    box.setFixedHeight(72)
    return box
