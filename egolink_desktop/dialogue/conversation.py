"""One subject's episode: the customer speaks, then the subject calls tools and replies."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from egolink_desktop.dialogue.customers import CUSTOMERS
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import Kit, Task
from egolink_desktop.model.work import Event
from egolink_desktop.sandbox import DOMAINS

MAX_TURNS = 10
# Agents are told the allowance, but are cut off only at the maximum.
CALL_ALLOWANCE = 100
MAX_CALLS = 200


def count_turns(events: Sequence[Event]) -> int:
    """The turns in which the agent acted, like a run's `rounds_count`.

    A model ends every turn with a reply. A person may finish without one, so calls count too.
    """
    return len({event.data["turn"] for event in events if event.kind in ("agent", "call")})


class Conversation:
    """Every act goes to `record` first: if that raises, nothing has happened.

    It resumes from `events`. With none, the customer's opening is recorded at once.
    """

    def __init__(
        self,
        task: Task,
        kit: Kit,
        condition: str,
        events: Sequence[Event],
        record: Callable[[Sequence[Event]], None],
    ) -> None:
        if task.domain not in DOMAINS:
            raise UserError("This version cannot play {domain} tasks.", domain=task.domain)
        if condition not in CUSTOMERS:
            raise UserError("This version has no customer called {condition}.", condition=condition)
        self._customer = CUSTOMERS[condition](task)
        self._sandbox = DOMAINS[task.domain](kit.databases[task.database])
        self._record = record
        self.condition = condition
        self.schemas = kit.schemas[task.domain]
        self.events = tuple(event for event in events if event.kind in ("customer", "agent", "call"))
        for call in self.calls:
            self._sandbox.call(call.data["tool"], call.data["parameters"])
        if not self.events:
            self._commit(Event("customer", {"turn": 0, "text": self._customer.speak(())}))

    @property
    def messages(self) -> list[Event]:
        return [event for event in self.events if event.kind != "call"]

    @property
    def calls(self) -> list[Event]:
        return [event for event in self.events if event.kind == "call"]

    @property
    def turn(self) -> int:
        """The current turn, from 0 as in a run's file."""
        return sum(event.kind == "agent" for event in self.events)

    @property
    def over(self) -> bool:
        return self.turn >= MAX_TURNS or len(self.calls) >= MAX_CALLS

    def writes(self, tool: str) -> bool:
        return self._sandbox.writes(tool)

    def call(self, tool: str, parameters: Mapping[str, Any]) -> Event:
        """Runs a tool. One that fails is still a call, with the failure as its result."""
        self._refuse_if_over()
        trial = self._sandbox.fork()
        result = trial.call(tool, parameters)
        data = {"turn": self.turn, "tool": tool, "parameters": dict(parameters), "result": result}
        event = Event("call", deepcopy(data))
        self._commit(event)
        self._sandbox = trial
        return event

    def say(self, text: str) -> Sequence[Event]:
        """Ends the turn. Returns the message and, unless that was the last turn, the customer's answer."""
        self._refuse_if_over()
        if not text.strip():
            raise UserError("Type a message first.")
        said = [Event("agent", {"turn": self.turn, "text": text.strip()})]
        if self.turn + 1 < MAX_TURNS:
            answer = self._customer.speak(self.messages + said)
            said.append(Event("customer", {"turn": self.turn + 1, "text": answer}))
        self._commit(*said)
        return said

    def _refuse_if_over(self) -> None:
        if self.over:
            raise UserError("This task has used all its turns or calls. Finish it to go on.")

    def _commit(self, *events: Event) -> None:
        self._record(events)
        self.events += events
