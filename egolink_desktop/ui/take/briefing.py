"""What a subject is told before their first task, and the guided task on which they learn the desk."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.demo.practice import practice, practice_clip
from egolink_desktop.dialogue.conversation import CALL_ALLOWANCE, Conversation
from egolink_desktop.dialogue.script import MAX_TURNS
from egolink_desktop.model.errors import Message
from egolink_desktop.model.work import SCRIPTED
from egolink_desktop.sitting.feedback import task_feedback, task_mistakes
from egolink_desktop.ui.desk.desk import Desk
from egolink_desktop.ui.jobs import Background
from egolink_desktop.ui.keys import Action
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.take.notices import feedback, go_on
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import Slot, button, card, centred, column, frame, label, row


class GuidedTask(QWidget):
    """The desk, under a line that says what to do next. Nothing done here is stored."""

    finished = Signal(list)  # the mistakes

    def __init__(self) -> None:
        super().__init__()
        self._practice = practice()
        self._conversation = Conversation(
            self._practice.task, self._practice.kit, SCRIPTED, (), lambda events: None
        )
        self._background = Background(self)
        player = PlayerPanel()
        self.desk = Desk(player)
        self.desk.acted.connect(self._guide)
        self.desk.finished.connect(self._judge)
        self.guide = label(role="heading", wrap=True)
        banner = frame(row(self.guide, margin=10), "own-bubble")
        self.setLayout(column(row(banner, margin=6), (self.desk, 1), spacing=0))
        self.desk.start(self._conversation)
        self._background.start(lambda _: practice_clip(), lambda media: player.open(media, ""))
        self._guide()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._background.close()
        self.desk.close()

    def _guide(self) -> None:
        used = {call.data["tool"] for call in self._conversation.calls}
        added = "add_to_cart" in used
        steps = [
            (
                added or "get_price" in used,
                tr(
                    "Play the clip and see which bottle is pointed at third. Choose “Get price”, type "
                    "that name and run it."
                ),
            ),
            (
                added or {"get_category", "get_tax_rate", "get_discount"} <= used,
                tr(
                    "Select the drink’s row in the facts, and run “Get category”, “Get tax rate” and “Get "
                    "discount” on it."
                ),
            ),
            (
                added,
                tr(
                    "Add the selected row to the cart. The form is filled from what you fetched: check it, and run it."
                ),
            ),
            (
                self._conversation.turn > 0,
                tr("Tell the customer what you have done. They answer with their next request."),
            ),
            ("get_cart" in used, tr("A total needs the cart’s list, so run “Get cart”.")),
            (
                "compute_total_payment" in used,
                tr("Choose “Compute total payment”, use the list that you fetched, and run it."),
            ),
            (False, tr("Tell the customer the total, then choose “Finish task”.")),
        ]
        number, text = next((number, text) for number, (done, text) in enumerate(steps, 1) if not done)
        self.guide.setText(
            tr("Practice, step {number} of {total}: {text}", number=number, total=len(steps), text=text)
        )

    def _judge(self) -> None:
        self.finished.emit(
            task_mistakes(
                self._practice.task, self._practice.kit, self._practice.key, self._conversation.events
            )
        )


class BriefingPage(Slot):
    done = Signal(str)  # "solved", "unsolved" or "skipped"

    def __init__(self) -> None:
        super().__init__()
        points = (
            tr(
                "You are a service agent. The clip shows what your customer sees and points at; they do "
                "not know its name."
            ),
            tr(
                "Only what you do with the tools counts. Have a tool work out each total, even if you "
                "could do it yourself."
            ),
            tr("A change cannot be undone. Copy names, prices, user ids and restaurants exactly."),
            tr("In the kitchen, a quantity of 1 is 100 g."),
            tr(
                "Each task allows {turns} messages and {calls} tool calls.",
                turns=MAX_TURNS,
                calls=CALL_ALLOWANCE,
            ),
        )
        skip = button(tr("Skip the practice"), lambda: self.done.emit("skipped"))
        buttons = row(None, skip, button(tr("Start the practice"), self._practise, "play", "primary"))
        told = card(column(*(label(point, "prose", wrap=True) for point in points), spacing=14))
        self.put(centred(label(tr("Serving a customer"), "hero"), told, buttons))

    def _practise(self) -> None:
        task = GuidedTask()
        task.finished.connect(self._show_feedback)
        self.put(task)

    def _show_feedback(self, mistakes: list[Message]) -> None:
        again = Action("again", tr("Practise again"), ("R",), self._practise)
        onwards = go_on(
            lambda: self.done.emit("unsolved" if mistakes else "solved"), tr("Go on to the tasks")
        )
        self.put(feedback(replace(task_feedback(mistakes), is_last=True), again, onwards))
