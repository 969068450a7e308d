"""This module draws the pages before the first item: consent, questionnaire and instructions."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from egolink_desktop.sitting.steps import Consent, Instructions, Questionnaire
from egolink_desktop.ui.keys import Action
from egolink_desktop.ui.take.notices import Then, go_on, notice
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import column, label, named


def consent_page(step: Consent, code: str, agree: Then, decline: Then) -> QWidget:
    recorded = tr(
        "This program records your answers, how long you take, and how you play the clips. "
        "They are stored under your code, {code}, and not your name.",
        code=code,
    )
    rights = tr(
        "Taking part is your choice. You may stop at any time, and ask the organizer to erase your answers."
    )
    # Enter is no key here, so that nobody agrees by pressing it twice on the page before.
    return notice(
        tr("Do you agree to take part?"),
        [step.text, recorded, rights],
        Action("decline", tr("I do not agree"), ("Alt+N",), decline),
        Action("agree", tr("I agree"), ("Alt+Y",), agree),
    )


def questionnaire_page(step: Questionnaire, then: Callable[[dict[str, str]], object]) -> QWidget:
    readers: dict[str, Callable[[], str]] = {}
    parts = []
    for query in step.queries:
        field: QComboBox | QLineEdit
        if query.options:
            field = QComboBox()
            field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            field.addItems(["", *query.options])
            readers[query.text] = field.currentText
        else:
            field = QLineEdit()
            readers[query.text] = field.text
        parts.append(column(label(query.text, "prose", wrap=True), named(field, query.text), spacing=4))

    def submit() -> None:
        then({text: read() for text, read in readers.items()})

    advice = label(tr("Leave out any that you would rather not answer. Do not give your name."), "muted")
    onwards = Action("on", tr("Continue"), ("Ctrl+Return",), submit, while_typing=True)
    return notice(tr("About you"), [advice, *parts], onwards)


def instructions_page(step: Instructions, then: Then) -> QWidget:
    own = (label(tr("From the organizer"), "heading"), step.own) if step.own else ()
    return notice(tr("Instructions"), [*map(say, step.points), *own], go_on(then))
