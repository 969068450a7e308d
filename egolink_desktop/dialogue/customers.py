"""Who the subject talks with. Each customer is a condition of its own."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from egolink_desktop.model.items import Task
from egolink_desktop.model.work import WHOLE_REQUEST, Event


class Customer(Protocol):
    def speak(self, messages: Sequence[Event]) -> str:
        """The next line, given the messages so far. A customer sees neither the clip nor the calls."""


class WholeRequest:
    """States the instruction at once, word for word, and then has nothing to add."""

    def __init__(self, task: Task) -> None:
        self._request = task.instruction.strip().removeprefix("Results:").strip()

    def speak(self, messages: Sequence[Event]) -> str:
        if not messages:
            return self._request
        return "That was my whole request, and I have nothing to add. Please finish once it is all done."


CUSTOMERS: Mapping[str, Callable[[Task], Customer]] = {WHOLE_REQUEST: WholeRequest}
