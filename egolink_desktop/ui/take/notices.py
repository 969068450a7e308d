"""Pages between items, which tell the subject something and wait for them."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from egolink_desktop.sitting.feedback import Feedback
from egolink_desktop.sitting.sitting import Sitting
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.text import say, term, tr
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


def duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    return (
        tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
        if hours
        else tr("{minutes} min", minutes=minutes)
    )


def times(sitting: Sitting) -> str:
    return tr(
        "It should take about {expected} in all. You have worked {worked}.",
        expected=duration(sitting.seconds_expected),
        worked=duration(sitting.seconds_worked),
    )


def welcome(sitting: Sitting, then: Then) -> QWidget:
    code = sitting.subject
    lines = paragraphs(
        tr("If {code} is not your code, please tell the organizer.", code=code),
        times(sitting),
        how_to_leave(),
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


def content_warning(text: str, then: Then, decline: Then, stop: Then) -> QWidget:
    lines = paragraphs(
        term(text),
        tr("If you would rather not see them, leave them out. That does not count against you."),
    )
    # Not Enter, which the subject has just pressed to confirm an answer.
    return notice(
        tr("Before you go on"),
        lines,
        Action("stop", tr("Stop here"), ("Esc",), stop),
        Action("decline", tr("Leave them out"), ("Alt+N",), decline),
        Action("on", tr("Show the questions"), ("Ctrl+Return",), then),
    )


def feedback(told: Feedback, *actions: Action) -> QWidget:
    """After a practice item."""
    title = {None: tr("That was practice"), True: tr("Well done"), False: tr("Not quite")}[told.right]
    parts = [
        *([label(told.question, "title", wrap=True)] if told.question else []),
        *paragraphs(*map(say, told.lines)),
    ]
    if told.is_last:
        parts.append(
            label(tr("The practice is over. From now on you will not be told how you did."), "muted")
        )
    return notice(tr("Time is up") if told.timed_out else title, parts, *actions)
