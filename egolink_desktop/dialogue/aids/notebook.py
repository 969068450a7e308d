"""What a subject has met so far in one task, and the slips that it can point out."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from egolink_desktop.dialogue.aids.facts import Facts, Item, Key
from egolink_desktop.dialogue.aids.toolbox import Toolbox, ToolSchema
from egolink_desktop.dialogue.conversation import Conversation
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import Call
from egolink_desktop.model.work import Event

_ID = re.compile(r"\b[A-Za-z]+(?:_\w+|\d\w*)", re.ASCII)
_PROPER_NAME = re.compile(r"[A-Z][\w'’&-]*(?: (?:& )?[A-Z][\w'’&-]*)+")


class Notebook:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.tools = Toolbox(conversation.schemas, conversation.writes)
        self.facts = Facts(self.tools)
        self.context: dict[str, Any] = {}  # the user id and restaurant last used
        self.last_names: dict[str, Any] = {}
        self._answered: dict[tuple[str, str], int] = {}  # the number of the call
        self._count = 0
        self._used: set[tuple[str, str]] = set()
        for call in conversation.calls:
            self.learn(call)

    def learn(self, call: Event) -> list[Key]:
        for name, value in call.data["parameters"].items():
            if name in self.tools.context:
                self.context[name] = value
                self._used.add((name, str(value)))
            elif name in self.tools.kinds:
                self.last_names[name] = value
        self._note_answer(call)
        return self.facts.learn(call)

    def answered_by(self, tool: str, parameters: Mapping[str, Any]) -> int | None:
        """The number of an earlier call that asked the same, if its answer is still good."""
        return self._answered.get(self._question(tool, parameters))

    def unanswered(self, wanted: Iterable[Call]) -> list[Call]:
        return [call for call in wanted if self.answered_by(call.tool, call.parameters) is None]

    def about(self, name: str, item: Item) -> Call:
        """A call of this tool on an item, as far as it can be filled in."""
        tool = self.tools[name]
        own = {tool.item: item.name} if tool.item else {tool.items: self.facts.rows_for(tool, item)}
        known = self.context | dict.fromkeys(self.tools.places, item.place)
        return Call(name, {each: known[each] for each in tool.context if each in known} | own)

    def _question(self, tool: str, parameters: Mapping[str, Any]) -> tuple[str, str]:
        """Tools ignore the case of an item's name, and of nothing else."""
        folded = {
            name: str(value).lower() if name in self.tools.kinds else value
            for name, value in parameters.items()
        }
        return tool, json.dumps(folded, sort_keys=True)

    def _note_answer(self, call: Event) -> None:
        self._count += 1
        tool, parameters = self.tools.get(call.data["tool"]), call.data["parameters"]
        if tool is None:
            return
        if not tool.writes:
            self._answered[self._question(tool.name, parameters)] = self._count
        elif tool.is_personal:
            self._answered = {
                question: number
                for question, number in self._answered.items()
                if not self.tools[question[0]].is_personal
            }
        else:
            self._answered = {}  # the catalogue itself may have changed

    def completions(self, parameter: str) -> list[str]:
        if parameter in self.tools.context:
            pattern = _PROPER_NAME if parameter in self.tools.places else _ID
            used = [value for name, value in sorted(self._used) if name == parameter]
            return list(dict.fromkeys([*pattern.findall(self._heard()), *used]))
        kind = self.tools.kind_of(parameter)
        return sorted({item.name for item in self.facts.items.values() if kind in item.kinds})

    def doubts(self, tool: ToolSchema, parameters: Mapping[str, Any]) -> list[Message]:
        """Reasons to look again before a call. A look-up may try any name: that is how names are found."""
        doubts = []
        number = self.answered_by(tool.name, parameters)
        if number and not tool.items:  # a customer may ask for the same total twice
            doubts.append(Message("Call {number} asked this, and its answer is still good.", number=number))
        for name in tool.context:
            value = str(parameters.get(name, ""))
            accepted = (name, value) in self._used and not tool.writes
            if value and not accepted and not self._was_given(tool, name, value):
                doubts.append(
                    Message(
                        "The customer has not said “{value}”. Check its spelling and its capitals.",
                        value=value,
                    )
                )
        rows = parameters.get(tool.items, [])
        names = [parameters[tool.item]] if tool.writes and tool.item in parameters else []
        names += [_name_in(row) for row in rows]
        doubts += [
            Message("No result has shown the name “{name}”.", name=name)
            for name in names
            if not self.facts.find(str(name), parameters)
        ]
        if rows and any(
            listing.stale and tool.rows(self.facts.quantities(listing)) == rows
            for listing in self.facts.listings
        ):
            doubts.append(Message("This list was fetched before your last change, so it may be out of date."))
        return doubts

    def known(
        self, tool: ToolSchema, parameters: Mapping[str, Any]
    ) -> tuple[dict[str, Any], dict[str, ToolSchema]]:
        """Of the facts that a write asks about its item: those fetched, and the tools that give the rest."""
        item = self.facts.find(str(parameters.get(tool.item, "")), parameters)
        facts = item.facts if item else {}
        # A quantity is the customer's wish, even where a tool reports the quantity in stock.
        asked = [name for name in tool.details if name not in ("quantity", "qty")]
        fetchers = {name: self.tools.fetcher(tool.item, name) for name in asked if name not in facts}
        return (
            {name: facts[name] for name in asked if name in facts},
            {name: fetcher for name, fetcher in fetchers.items() if fetcher},
        )

    def _heard(self) -> str:
        return "\n".join(m.data["text"] for m in self._conversation.messages if m.kind == "customer")

    def _was_given(self, tool: ToolSchema, name: str, value: str) -> bool:
        schema = tool.properties[name]
        if value in schema.get("enum", ()):
            return True
        if name not in self.tools.places:
            return bool(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", self._heard(), re.ASCII))
        if any(place == value for place, _ in self.facts.items):
            return True  # a result has shown items there
        # The start or end of a longer name is not that name.
        whole = rf"(?<!\w){re.escape(value)}(?!\w| [A-Z])"
        before = (self._heard()[: match.start()] for match in re.finditer(whole, self._heard()))
        return any(not re.search(r"[a-z,] [A-Z]\w* $", text) for text in before)


def _name_in(row: Any) -> Any:
    return next((v for k, v in row.items() if k.endswith("_name")), "") if isinstance(row, dict) else row
