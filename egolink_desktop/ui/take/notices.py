"""Pages between items, which tell the subject something and wait for them."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from egolink_desktop.model.items import TRACK2
from egolink_desktop.model.work import Attempt
from egolink_desktop.operations.practice import question_feedback, task_feedback
from egolink_desktop.study.file import Study
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import Line, Part, card, centred, column, label

Then = Callable[[], object]


def go_on(then: Then, title: str = "") -> Action:
    return Action("on", title or tr("Continue"), ("Return", "Enter"), then)


def paragraphs(*texts: str) -> list[QWidget]:
    return [label(text, "prose", wrap=True) for text in texts if text]


def notice(title: str, parts: Sequence[Part], *actions: Action) -> QWidget:
    """The last action is the main one."""
    body = column(Line(title, "hero"), card(column(*parts, spacing=14, margin=6)), spacing=14)
    page = centred(body, width=720)
    if actions:
        buttons = Keymap(page, tr("Sitting"), actions).buttons()
        buttons.insertStretch(0, 1)
        body.addLayout(buttons)
    return page


def how_to_leave() -> str:
    return tr(
        "The sitting fills the screen, and the only way out is to quit the program (Ctrl+Q). "
        "Everything is saved as you go, so you can come back to the same item."
    )


def welcome(code: str, then: Then) -> QWidget:
    lines = paragraphs(
        tr("If {code} is not your code, please tell the organizer.", code=code), how_to_leave()
    )
    return notice(tr("Welcome, {code}", code=code), lines, go_on(then, tr("Begin")))


def declined(back: Then) -> QWidget:
    lines = paragraphs(
        tr("You have chosen not to take part, and nothing has been recorded. You can now quit the program.")
    )
    return notice(tr("Thank you for your time"), lines, Action("back", tr("Go back"), ("Esc",), back))


def rest(minutes: float, then: Then) -> QWidget:
    lines = paragraphs(
        tr("Minutes since your last break: {minutes}.", minutes=round(minutes)),
        tr("Stand up and rest your eyes. No clock is running, so take as long as you like."),
    )
    return notice(tr("Time for a break"), lines, go_on(then))


def time_is_up(then: Then) -> QWidget:
    lines = paragraphs(tr("That item has closed. The clock for the next one starts when you continue."))
    return notice(tr("Time is up"), lines, go_on(then))


def content_warning(then: Then, stop: Then) -> QWidget:
    lines = paragraphs(
        tr("Some of the next questions show real surgery, with blood and the inside of the body."),
        tr(
            "You may skip any of them. If you would rather not see them at all, stop here and tell the organizer."
        ),
    )
    # Not Enter, which the subject has just pressed to confirm an answer.
    return notice(
        tr("Before you go on"),
        lines,
        Action("stop", tr("Stop here"), ("Esc",), stop),
        Action("on", tr("Show the questions"), ("Ctrl+Return",), then),
    )


def feedback(study: Study, attempt: Attempt, last: bool, then: Then) -> QWidget:
    """After a practice item."""
    title, parts = tr("That was practice"), paragraphs(tr("It does not count."))
    if attempt.assignment.benchmark == TRACK2:
        if (mistakes := task_feedback(study, attempt)) is not None:
            title = tr("Not quite") if mistakes else tr("Well done")
            solved = tr("You made the calls that the customer needed, and changed nothing else.")
            parts = paragraphs(*map(say, mistakes)) or paragraphs(solved)
    elif told := question_feedback(study, attempt, attempt.choice):
        title = tr("Well done") if told.chosen == told.right else tr("Not quite")
        own = (
            tr("You gave no answer.") if told.chosen is None else tr("Your answer: {text}", text=told.chosen)
        )
        parts = [
            label(told.question, "title", wrap=True),
            *paragraphs(own, tr("The right answer: {text}", text=told.right)),
        ]
    if last:
        parts.append(
            label(tr("The practice is over. From now on you will not be told how you did."), "muted")
        )
    return notice(tr("Time is up") if attempt.outcome == "timed_out" else title, parts, go_on(then))
