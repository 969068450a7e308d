"""This module explains why a Track 2 episode failed, in plain words."""

import json
import operator
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from egolink_desktop.metrics.tasks import _matches, _replay, _same_call, _unpaired, _without_extras
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import Call
from egolink_desktop.track2.sandbox import DOMAINS, Sandbox


def explain_episode(
    domain: str, database: Mapping[str, Any], key: Sequence[Call], calls: Sequence[Call]
) -> list[Message]:
    """Describe the key's calls that were missed, then the differences in final state. A success has none."""
    initial = DOMAINS[domain](database)
    expected = [_without_extras(call, initial) for call in key]
    made = [_without_extras(call, initial) for call in calls]
    messages = list(_missed_calls(expected, made, initial))
    right, left = _replay(expected, initial), _replay(made, initial)
    if not right.same_state(left):
        differences = list(_state_differences(right.state(), left.state(), None))
        messages += differences or [Message("The database holds a value of another type than it should.")]
    return messages


def list_differences(
    parameter: str, expected: Sequence[Any], given: Sequence[Any], sandbox: Sandbox, place: object
) -> Iterator[Message]:
    """Describe how two lists differ, with their rows paired as the verdict pairs them."""
    missing, extra = _unpaired(expected, given, lambda a, b: _matches(a, b, parameter, sandbox))
    return _row_differences(missing, list(extra.values()), place, sandbox)


def owned_by(section: str, owner: str) -> Message:
    """Name an entry of a part of the state, such as one user's cart."""
    named = {
        "user_carts": Message("the cart of {user}", user=owner),
        "user_orders": Message("the order of {user}", user=owner),
        "user_menus": Message("the menu of {user}", user=owner),
        "user_shopping_lists": Message("the shopping list of {user}", user=owner),
        "restaurants": Message("the restaurant “{name}”", name=owner),
        "set_meals": Message("the set meal “{name}”", name=owner),
        "catalog": Message("the catalogue's “{name}”", name=owner),
    }
    return named.get(section) or _within(f"“{owner}”", section)


def _missed_calls(expected: list[Call], made: list[Call], initial: Sandbox) -> Iterator[Message]:
    if not expected:
        yield Message("This task's key has no calls, so no episode can succeed.")
    missed, unused = _unpaired(expected, made, partial(_same_call, initial))
    nearest = _nearest_calls(missed, unused, initial)
    for index, wanted in enumerate(missed):
        shown = ", ".join(f"{name}: {_shown(value)}" for name, value in wanted.parameters.items())
        yield Message("Missed: {tool} ({parameters}).", tool=wanted.tool, parameters=shown)
        if wanted.tool not in initial.tools:
            yield Message("There is no tool called {tool}: the key is at fault.", tool=wanted.tool)
        elif index in nearest:
            number = nearest[index]
            yield Message("The nearest call to {tool} was call {number}.", tool=wanted.tool, number=number)
            place = Message("call {number}", number=number)
            yield from _field_differences(wanted.parameters, unused[number].parameters, place, initial)
        elif any(call.tool == wanted.tool for call in made):
            yield Message("Every call to {tool} stands for another call of the key.", tool=wanted.tool)
        else:
            yield Message("{tool} was never called.", tool=wanted.tool)


def _nearest_calls(missed: list[Call], unused: Mapping[int, Call], initial: Sandbox) -> dict[int, int]:
    """Pair the closest calls first, so that one slip is not blamed on two. Later attempts win ties."""
    pairs = sorted(
        (_distance(wanted, call, initial), index, -number)
        for index, wanted in enumerate(missed)
        for number, call in unused.items()
        if call.tool == wanted.tool
    )
    nearest: dict[int, int] = {}
    for _, index, negated in pairs:
        if index not in nearest and -negated not in nearest.values():
            nearest[index] = -negated
    return nearest


def _distance(wanted: Call, call: Call, initial: Sandbox) -> int:
    return sum(1 for _ in _field_differences(wanted.parameters, call.parameters, "", initial))


def _field_differences(
    expected: Mapping[str, Any], given: Mapping[str, Any], place: object, sandbox: Sandbox | None
) -> Iterator[Message]:
    """Describe how two records differ. With a sandbox values match as parameters do, or else exactly."""
    for name, value in expected.items():
        if name not in given:
            yield Message(
                "In {place}, {name} is missing; it should be {expected}.",
                place=place,
                name=name,
                expected=_shown(value),
            )
        elif _agree(value, given[name], name, sandbox):
            continue
        elif sandbox and isinstance(value, list) and isinstance(given[name], list):
            yield from list_differences(name, value, given[name], sandbox, _within(name, place))
        elif isinstance(value, dict) and isinstance(given[name], dict):
            yield from _field_differences(value, given[name], _within(name, place), sandbox)
        else:
            yield Message(
                "In {place}, {name} is {given} where it should be {expected}.",
                place=place,
                name=name,
                given=_shown(given[name]),
                expected=_shown(value),
            )
    if extra := [str(name) for name in given if name not in expected]:
        yield Message("In {place}, {names} should have been left out.", place=place, names=", ".join(extra))


def _row_differences(
    missing: list[Any], extra: list[Any], place: object, sandbox: Sandbox | None
) -> Iterator[Message]:
    for row in missing:
        index = next((i for i, other in enumerate(extra) if _same_item(row, other, sandbox)), None)
        if index is None:
            yield Message("In {place}, {item} is missing.", place=place, item=_shown(row))
            continue
        other, name = extra.pop(index), _shown(row[_name_field(row)])
        if "quantity" in row and "quantity" in other:
            right, given = row["quantity"], other["quantity"]
            if not _agree(right, given, "quantity", sandbox):
                yield Message(
                    "In {place}, the quantity of {item} is {given} where it should be {expected}.",
                    place=place,
                    item=name,
                    given=_shown(given),
                    expected=_shown(right),
                )
                other = {**other, "quantity": right}
        yield from _field_differences(row, other, _within(name, place), sandbox)
    for row in extra:
        yield Message("In {place}, {item} should not be there.", place=place, item=_shown(row))


def _state_differences(
    expected: Mapping[str, Any], given: Mapping[str, Any], outer: Message | None
) -> Iterator[Message]:
    """Describe how two states differ. Each maps sections to named lists, records or inner states."""
    for section in {**expected, **given}:
        right, left = expected.get(section, {}), given.get(section, {})
        if right == left:
            continue
        if not (isinstance(right, dict) and isinstance(left, dict)):
            place = outer or Message("the database")
            yield from _field_differences({section: right}, {section: left}, place, None)
            continue
        for name in {**right, **left}:
            if right.get(name) != left.get(name):
                place = _within(owned_by(section, name), outer) if outer else owned_by(section, name)
                yield from _entry_differences(right.get(name), left.get(name), place)


def _entry_differences(expected: Any, given: Any, place: Message) -> Iterator[Message]:
    entry = given if expected is None else expected
    is_state = isinstance(entry, dict) and all(isinstance(part, dict) for part in entry.values())
    if isinstance(entry, list) and (expected or given):
        missing, extra = _unpaired(expected or (), given or (), operator.eq)
        yield from _row_differences(missing, list(extra.values()), place, None)
        if not missing and not extra:
            yield Message(
                "In {place}, the order is {given} where it should be {expected}.",
                place=place,
                given=_shown(given),
                expected=_shown(expected),
            )
    elif expected is None and is_state:
        yield Message(
            "A call created {place}, which should not exist: a misspelt or wrongly cased name is enough.",
            place=place,
        )
    elif expected is None and entry == []:
        yield Message("The episode left {place} empty, where it should not exist at all.", place=place)
    elif expected is None:
        yield Message("The episode created {place}, which should not exist.", place=place)
    elif given is None:
        yield Message("The key leaves {place} in the database, but the episode does not.", place=place)
    elif is_state:
        yield from _state_differences(expected, given, place)
    elif isinstance(expected, dict) and isinstance(given, dict):
        yield from _field_differences(expected, given, place, None)
    else:
        yield from _field_differences({"value": expected}, {"value": given}, place, None)


def _within(part: object, whole: object) -> Message:
    return Message("{part} in {whole}", part=part, whole=whole)


def _name_field(row: Any) -> str | None:
    return next((key for key in row if str(key).endswith("name")), None) if isinstance(row, dict) else None


def _agree(expected: Any, given: Any, name: str, sandbox: Sandbox | None) -> bool:
    return _matches(expected, given, name, sandbox) if sandbox else bool(expected == given)


def _same_item(row: Any, other: Any, sandbox: Sandbox | None) -> bool:
    field = _name_field(row)
    if field is None or not isinstance(other, dict) or field not in other:
        return False
    return _agree(row[field], other[field], field, sandbox)


def _shown(value: Any) -> str:
    """Return a value as text. Text keeps its quotes, so that a stray space or a number typed as text shows."""
    if isinstance(value, str):
        return f"“{value}”"
    if isinstance(value, list):
        return "[" + ", ".join(map(_shown, value)) + "]"
    if (field := _name_field(value)) and "quantity" in value:
        return f"{_shown(value['quantity'])} \N{MULTIPLICATION SIGN} {_shown(value[field])}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return json.dumps(value, ensure_ascii=False, default=str)
