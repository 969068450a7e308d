"""This module draws the page that lists a subject's parts of the study, before, between and after them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.sitting.sitting import Sitting
from egolink_desktop.sitting.steps import Done
from egolink_desktop.ui.keys import Keymap
from egolink_desktop.ui.study_jobs import save_and_tell
from egolink_desktop.ui.take.notices import go_on, how_to_leave, times
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import Line, button, card, centred, column, empty_state, label, named, row

_Start = Callable[[str], object]  # given a benchmark's name


def _benchmark_card(sitting: Sitting, benchmark: Benchmark, is_paused: bool, start: _Start) -> QWidget:
    done, total = sitting.parts[benchmark.name].progress()
    if benchmark.is_task:
        about = tr("Watch a clip, and serve its customer by using the tools.")
    else:
        about = tr("Watch a clip, and answer a question about it.")
    action: QWidget = label(tr("Finished"), "good")
    if benchmark.name in sitting.unfinished:
        verb = tr("Continue") if done or is_paused else tr("Start")
        action = button(verb, partial(start, benchmark.name), "play", "primary")
        action.setObjectName(benchmark.name)
    bar = named(QProgressBar(maximum=max(total, 1), value=done), tr("Progress"))
    return card(
        row((column(Line(say(benchmark.title), "title"), label(about, "muted")), 1), action),
        row((bar, 1), label(tr("{done} of {total}", done=done, total=total), "muted")),
    )


def overview_page(sitting: Sitting, paused_in: str, locks: bool, start: _Start) -> QWidget:
    if not sitting.parts:
        advice = tr("The organizer has not added questions or tasks for you.")
        return empty_state("clipboard-text-outline", tr("Nothing to take yet"), advice)
    page: QWidget
    left = sitting.unfinished
    advice = tr("Everything is saved as you go. You can stop at any time and come back.")
    if not left:
        title = tr("All done. Thank you!")
        advice = tr("Your answers are saved. Please tell the organizer that you have finished.")
    elif sitting.has_begun:
        title = tr("Paused") if paused_in else tr("Ready when you are")
    else:
        title, advice = tr("Welcome, {code}", code=sitting.subject), how_to_leave() if locks else advice
    benchmarks = sitting.study.benchmarks
    cards = [_benchmark_card(sitting, benchmarks[name], name == paused_in, start) for name in sitting.parts]
    if isinstance(sitting.step, Done) and sitting.step.code:
        advice = tr(
            "One thing is left: save your results, and send that file to the organizer with this code."
        )
        code = label(sitting.step.code, "hero")
        code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        verb, icon = tr("Save my results"), "content-save-outline"
        saving = button(verb, lambda: save_and_tell(page, sitting.study), icon, "primary")
        cards.insert(0, card(row(column(label(tr("Your completion code"), "muted"), code), None, saving)))
    worked = label(times(sitting), "muted")
    page = centred(Line(title, "hero"), label(advice, "muted", wrap=True), *cards, worked)
    if left:
        Keymap(page, tr("Sitting"), [go_on(partial(start, paused_in or left[0]), tr("Start"))])
    return page
