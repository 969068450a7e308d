"""The organizer's first page: where the study stands, what to do next, who needs attention, and the result."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from egolink_desktop.model.grouping import grouped
from egolink_desktop.operations.overview import Milepost, Overview, overview_of
from egolink_desktop.report.results import reading_order
from egolink_desktop.study.file import Study
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.chart import ScoreBars
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import ask_to_locate
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.theme import colours, icon
from egolink_desktop.ui.widgets import Line, Slot, button, card, column, frame, label, row, scrolled

_LINES_SHOWN = 30


class OverviewSection(Section):
    """`take_step` is given the id of a milepost."""

    def __init__(self, study: Study, take_step: Callable[[str], object]) -> None:
        super().__init__(study)
        self._take_step = take_step
        self.next_step: Milepost | None = None
        keymap = Keymap(
            self,
            tr("Overview"),
            [
                Action(
                    "locate",
                    tr("Locate clips…"),
                    ("Ctrl+L",),
                    lambda: ask_to_locate(self, study, lambda: None),
                    "folder-search-outline",
                ),
                Action("import", tr("Import…"), ("Ctrl+I",), partial(take_step, "import"), "import"),
            ],
        )
        self._steps, self.attention, self.result = Slot(), Slot(), Slot()
        for slot, text in ((self.attention, tr("Reading…")), (self.result, tr("Scoring…"))):
            slot.put(_lines([label(text, "muted")]))
        self.lay_out(
            tr("Overview"),
            Line(str(study.path), "muted"),
            row(keymap.text_button("locate"), keymap.text_button("import")),
            self._steps,
            (
                row(
                    (card(label(tr("Needs attention"), "heading"), (self.attention, 1)), 2),
                    (card(label(tr("The result so far"), "heading"), (self.result, 1)), 3),
                    spacing=14,
                ),
                1,
            ),
        )
        self.load(overview_of, self._show)

    def _show(self, found: Overview) -> None:
        self._show_steps(found.mileposts)
        lines = [label(say(each), wrap=True) for each in found.attention[:_LINES_SHOWN]]
        self.attention.put(_lines(lines or [label(tr("Nobody."), "muted")]))
        parts: list[QWidget] = []
        for benchmark, own in grouped(
            sorted(found.results, key=reading_order), lambda e: e.benchmark
        ).items():
            parts += [
                label(say(benchmark.title), "muted"),
                ScoreBars([(say(each.title), each.score) for each in own]),
            ]
        if found.pilots:
            pilots = [
                (f"{say(each.benchmark.title)} · {say(each.setting)}", each.score) for each in found.pilots
            ]
            parts += [label(tr("The pilot, which is no part of the baseline"), "muted"), ScoreBars(pilots)]
        self.result.put(
            _lines(parts or [label(tr("Scores appear once someone has answered."), "muted", wrap=True)])
        )

    def _show_steps(self, posts: Sequence[Milepost]) -> None:
        self.next_step = due = next((each for each in posts if not each.is_done), None)
        verbs = {
            "import": tr("Import…"),
            "check": tr("Check now"),
            "design": tr("Design the study"),
            "collect": tr("See the people"),
            "review": tr("Review the items"),
            "report": tr("See the results"),
        }
        target, steps = due.id if due else "report", QWidget()
        go_on = Action(
            "next", verbs[target], ("Ctrl+Return",), partial(self._take_step, target), "arrow-right"
        )
        advice = say(due.advice) if due else tr("The study is complete, and its report is up to date.")
        upcoming = column(label(tr("Next"), "muted"), label(advice, "prose", wrap=True), spacing=2)
        press = Keymap(steps, tr("Overview"), [go_on]).text_button("next", "primary")
        steps.setLayout(
            column(
                row(*((_post(each, each is due, self._take_step), 1) for each in posts)),
                frame(row((upcoming, 1), press, margin=14), "own-bubble"),
                spacing=14,
            )
        )
        self._steps.put(steps)


def _lines(parts: Sequence[QWidget]) -> QWidget:
    return scrolled(column(*parts, None))


def _post(post: Milepost, is_next: bool, take_step: Callable[[str], object]) -> QWidget:
    title = button(say(post.title), partial(take_step, post.id), role="nav")
    mark, colour = (
        ("check-circle", colours().good)
        if post.is_done
        else ("circle-slice-4", colours().accent)
        if is_next
        else ("circle-outline", colours().muted)
    )
    title.setIcon(icon(mark, colour))
    title.setAccessibleName(
        tr("{step}, done", step=say(post.title))
        if post.is_done
        else tr("{step}, to do", step=say(post.title))
    )
    title.setStyleSheet(f"color: {colours().text}; font-weight: 600; padding-left: 6px")
    return frame(column(title, row(Line(say(post.state), "muted"), margin=6), margin=6, spacing=0), "card")
