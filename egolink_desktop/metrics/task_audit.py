"""This module finds faults in a Track 2 task that would fail a careful agent, or pass one that ignored the clip."""

import re
from collections.abc import Iterator
from typing import Any

from egolink_desktop.metrics.task_explanation import list_differences, owned_by
from egolink_desktop.metrics.tasks import _initial, _unpaired, _without_extras
from egolink_desktop.model.benchmarks import TRACK2
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import Call, Kit, Task, TaskKey
from egolink_desktop.model.problems import Problem
from egolink_desktop.track2.sandbox import DOMAINS, Sandbox

_Finding = tuple[str, Message]

# A total's list parameter decides which parts of the state it may be a total of. The usual one is first.
_TOTALLED = {
    "products": ("user_carts", "user_shopping_lists"),
    "dishes": ("user_orders",),
    "recipes": ("user_menus",),
    "ingredients": ("user_shopping_lists",),
}
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_ASKS_FOR_TOTAL = re.compile(r"\b(?:(?:re)?calculate|compute|tally|summari[sz]e|count)\b(.*)", re.I | re.S)
_OF_SOMETHING_ELSE = re.compile(
    r"\b(?:newly|just|previously) added\b|\b(?:excluding|not including|other than)\b(?! tax)", re.I
)


def audit_task(task: Task, key: TaskKey, kit: Kit) -> list[Problem]:
    """Return at most one problem of each kind. A key is replayed only if its database is at hand."""
    findings = [*_unknown_users(task, key), *_given_away(task, key)]
    if not key.calls:
        findings.append(("key_empty", Message("The key has no calls, so no episode can succeed.")))
    elif task.domain in DOMAINS and task.database in kit.databases:
        findings += _replay_faults(task, key, _initial(task.domain, kit.databases[task.database]).fork())
    first: dict[str, Problem] = {}
    for kind, message in findings:
        first.setdefault(kind, Problem(kind, task.id, message, TRACK2.name))
    return list(first.values())


def _unknown_users(task: Task, key: TaskKey) -> Iterator[_Finding]:
    for user in dict.fromkeys(str(c.parameters["user_id"]) for c in key.calls if "user_id" in c.parameters):
        if not (user.strip() and _names(task.instruction, user)):
            said = Message("The key uses the user id “{user}”, which the instruction never gives.", user=user)
            yield "key_user_not_in_instruction", said


def _given_away(task: Task, key: TaskKey) -> Iterator[_Finding]:
    for name in filter(None, map(str.strip, key.seen)):
        if len(name) > 1:
            found = _names(task.instruction.lower(), name.lower())
        else:
            # A lone letter is usually an article, a pronoun, a vitamin or a shape ("T-bone").
            label = r"""(?:(?i:drink|dish|item|product|beverage|option|named|called) |["“'])"""
            pattern = rf"(?<!\w){label}{re.escape(name.upper())}(?![\w-]|'\w)"
            found = bool(re.search(pattern, task.instruction))
        if found:
            said = Message(
                "The instruction names “{name}”, which should be recognised in the clip.", name=name
            )
            yield "instruction_gives_away", said


def _names(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.ASCII))


def _replay_faults(task: Task, key: TaskKey, sandbox: Sandbox) -> Iterator[_Finding]:
    for number, written in enumerate(key.calls, 1):
        call = _without_extras(written, sandbox)
        place = Message("the key's call {number} ({tool})", number=number, tool=call.tool)
        if call.tool not in sandbox.tools:
            yield "key_unknown_tool", Message("There is no tool for {call}.", call=place)
            continue
        result = sandbox.call(call.tool, call.parameters)
        if "error" in result or result.get("status") == "error":
            reason = result.get("error") or result.get("message", "")
            yield "key_call_fails", Message("On replay, {call} fails: {reason}", call=place, reason=reason)
        faults = list(_total_faults(call, sandbox, place)) if "total" in call.tool else []
        if faults and not _totals_something_else(task.instruction):
            yield from faults


def _totals_something_else(instruction: str) -> bool:
    requests = (_ASKS_FOR_TOTAL.search(sentence) for sentence in _SENTENCE_END.split(instruction))
    return any(request and _OF_SOMETHING_ELSE.search(request[1]) for request in requests)


def _total_faults(call: Call, sandbox: Sandbox, place: Message) -> Iterator[_Finding]:
    parameter = next((name for name in _TOTALLED if isinstance(call.parameters.get(name), list)), None)
    if parameter is None:
        return
    state, user = sandbox.state(), str(call.parameters.get("user_id"))
    if "restaurants" in state:
        wanted = str(call.parameters.get("restaurant_name")).lower()
        state = next((part for name, part in state["restaurants"].items() if name.lower() == wanted), {})
    differences = []
    for section in _TOTALLED[parameter]:
        held = [_as_listed(row) for row in state.get(section, {}).get(user, ())]
        # Equal rows go first: beside dishes with one-letter names, loose pairing takes the wrong partners.
        listed, unlisted = _unpaired(call.parameters[parameter], held, lambda a, b: _lowered(a) == b)
        differences.append(list(list_differences(parameter, [*unlisted.values()], listed, sandbox, place)))
    if all(differences):
        said = Message(
            "A total's list differs from {held} at that point. {difference}",
            held=owned_by(_TOTALLED[parameter][0], user),
            difference=differences[0][0],
        )
        yield "key_total_differs", said


def _as_listed(row: Any) -> Any:
    if not isinstance(row, dict):
        return row
    return {name: value for name, value in row.items() if name.endswith("_name") or name == "quantity"}


def _lowered(row: Any) -> Any:
    if isinstance(row, dict):
        return {name: _lowered(value) for name, value in row.items()}
    return row.lower() if isinstance(row, str) else row
