"""Faults in a Track 2 task that would fail a careful agent, or pass one that never watched the clip."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from egolink_desktop.metrics._task_explanation import list_differences, owned_by
from egolink_desktop.metrics._tasks import _without_extras
from egolink_desktop.model.benchmarks import TRACK2
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import Call, Kit, Task, TaskKey
from egolink_desktop.model.problems import Problem
from egolink_desktop.sandbox import DOMAINS, Sandbox

_Finding = tuple[str, Message]

# By a total's list parameter: the parts of the state that it may be a total of, the usual one first.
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
    """At most one problem of each kind. A key is replayed only if its domain and database are at hand."""
    findings = [*_unknown_users(task, key), *_given_away(task, key)]
    if not key.calls:
        findings.append(("key_empty", Message("The key has no calls, so no episode can succeed.")))
    elif task.domain in DOMAINS and task.database in kit.databases:
        database = kit.databases[task.database]
        findings += _replay_faults(task, key, _initial(_Start(task.domain, id(database), database)).fork())
    first: dict[str, Problem] = {}
    for kind, message in findings:
        first.setdefault(kind, Problem(kind, task.id, message, TRACK2.name))
    return list(first.values())


@dataclass(frozen=True)
class _Start:
    """Lets a database be a cache's key by identity. Holding it keeps its `id` from being reused."""

    domain: str
    identity: int
    database: Mapping[str, Any] = field(compare=False)


@lru_cache(maxsize=2)
def _initial(start: _Start) -> Sandbox:
    return DOMAINS[start.domain](start.database)


def _unknown_users(task: Task, key: TaskKey) -> Iterator[_Finding]:
    for user in dict.fromkeys(str(c.parameters["user_id"]) for c in key.calls if "user_id" in c.parameters):
        if not (user.strip() and _names(task.instruction, user)):
            yield (
                "key_user_not_in_instruction",
                Message("The key uses the user id “{user}”, which the instruction never gives.", user=user),
            )


def _given_away(task: Task, key: TaskKey) -> Iterator[_Finding]:
    for name in filter(None, map(str.strip, key.seen)):
        if len(name) > 1:
            found = _names(task.instruction.lower(), name.lower())
        else:
            # A lone letter is usually an article, a pronoun, a vitamin or a shape ("T-bone").
            label = r"""(?:(?i:drink|dish|item|product|beverage|option|named|called) |["“'])"""
            found = bool(
                re.search(rf"(?<!\w){label}{re.escape(name.upper())}(?![\w-]|'\w)", task.instruction)
            )
        if found:
            yield (
                "instruction_gives_away",
                Message("The instruction names “{name}”, which should be recognised in the clip.", name=name),
            )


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
        if "total" in call.tool and not _totals_something_else(task.instruction):
            yield from _total_faults(call, sandbox, place)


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
        held, listed = _without_common_rows(held, call.parameters[parameter])
        differences.append(list(list_differences(parameter, held, listed, sandbox, place)))
    if all(differences):
        yield (
            "key_total_differs",
            Message(
                "A total's list differs from {held} at that point. {difference}",
                held=owned_by(_TOTALLED[parameter][0], user),
                difference=differences[0][0],
            ),
        )


def _as_listed(row: Any) -> Any:
    if not isinstance(row, dict):
        return row
    return {name: value for name, value in row.items() if name.endswith("_name") or name == "quantity"}


def _without_common_rows(held: list[Any], listed: list[Any]) -> tuple[list[Any], list[Any]]:
    """Equal rows go first: beside dishes with one-letter names, loose pairing takes the wrong partners."""
    held, others = list(held), []
    for row in listed:
        if _lowered(row) in held:
            held.remove(_lowered(row))
        else:
            others.append(row)
    return held, others


def _lowered(row: Any) -> Any:
    if isinstance(row, dict):
        return {name: _lowered(value) for name, value in row.items()}
    return row.lower() if isinstance(row, str) else row
