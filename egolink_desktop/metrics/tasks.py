"""This module gives the verdict on one Track 2 episode, by the official evaluator's rules."""

import pickle
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from egolink_desktop.model.items import Call
from egolink_desktop.track2.sandbox import DOMAINS, Sandbox

_Item = TypeVar("_Item")
_last_opened: dict[str, tuple[Mapping[str, Any], Sandbox]] = {}


@dataclass(frozen=True)
class Verdict:
    """A verdict says how one episode compares with its task's key.

    Attributes:
        tool_success: The key has at least one call, and the episode made every one of them.
        state_success: The episode left the database as the key's calls leave it.
        matched_calls: How many of the key's calls the episode made.
        expected_calls: How many calls the key has.
    """

    tool_success: bool
    state_success: bool
    matched_calls: int
    expected_calls: int

    @property
    def success(self) -> bool:
        """This is true when the episode has both kinds of success. Its rate is Track 2's main metric."""
        return self.tool_success and self.state_success


def judge_episode(
    domain: str, database: Mapping[str, Any], key: Sequence[Call], calls: Sequence[Call]
) -> Verdict:
    """Judge the tool calls of one episode, a person's or a model's.

    Parameters that a tool does not take are dropped. Each call of the key then claims the first
    unclaimed call of the same tool whose parameters match: numbers by value, lists in any order,
    item names loosely. Order does not matter here and extra calls cost nothing. Last, both lists
    are replayed on fresh databases, going on past calls that fail, and the states are compared.

    Args:
        domain: The task's domain, such as `"retail"`.
        database: The task's initial database, as the kit has it. It is not changed.
        key: The calls that solve the task.
        calls: The calls that were made, in order.

    Raises:
        ValueError: This version has no tools for `domain`.
    """
    if domain not in DOMAINS:
        raise ValueError(f"cannot judge the domain {domain!r}, only {', '.join(DOMAINS)}")
    return judge_on(_initial(domain, database), key, calls)


def judge_on(initial: Sandbox, key: Sequence[Call], calls: Sequence[Call]) -> Verdict:
    """Judge as `judge_episode` does, on a sandbox that is only forked."""
    expected = [_without_extras(call, initial) for call in key]
    made = [_without_extras(call, initial) for call in calls]
    missed, _ = _unpaired(expected, made, partial(_same_call, initial))
    matched = len(expected) - len(missed)
    tool_success = 0 < matched == len(expected)
    # The same calls leave the same state. They are compared as written, since to Python true is 1.
    is_alike = expected == made and repr(expected) == repr(made)
    state_success = is_alike or _replay(expected, initial).same_state(_replay(made, initial))
    return Verdict(tool_success, state_success, matched, len(expected))


def _initial(domain: str, database: Mapping[str, Any]) -> Sandbox:
    """Return a sandbox to fork, not to call. Tasks share databases, so each domain's last is kept."""
    last = _last_opened.get(domain)
    if last is None or last[0] != database:
        # This is a quick deep copy, so that a caller who edits their database is not judged on the old one.
        snapshot = pickle.loads(pickle.dumps(dict(database)))
        last = _last_opened[domain] = snapshot, DOMAINS[domain](snapshot)
    return last[1]


def _without_extras(call: Call, sandbox: Sandbox) -> Call:
    tool = sandbox.tools.get(call.tool)
    if not tool or all(map(tool.parameters.__contains__, call.parameters)):
        return call
    return Call(call.tool, {k: v for k, v in call.parameters.items() if k in tool.parameters})


def _replay(calls: Iterable[Call], initial: Sandbox) -> Sandbox:
    sandbox = initial.fork()
    for call in calls:
        sandbox.replay(call.tool, call.parameters)
    return sandbox


def _unpaired(
    expected: Iterable[_Item], given: Iterable[_Item], fit: Callable[[_Item, _Item], bool]
) -> tuple[list[_Item], dict[int, _Item]]:
    """Return the expected items that find no partner, and the given ones left over, by their numbers from 1.

    It pairs greedily, as the official evaluator does, even where another pairing would find more.
    """
    missing, extra = [], dict(enumerate(given, 1))
    for wanted in expected:
        for number, candidate in extra.items():
            if fit(wanted, candidate):
                del extra[number]
                break
        else:
            missing.append(wanted)
    return missing, extra


def _same_call(initial: Sandbox, expected: Call, given: Call) -> bool:
    return expected.tool == given.tool and _matches(expected.parameters, given.parameters, "", initial)


def _matches(expected: Any, given: Any, parameter: str, initial: Sandbox) -> bool:
    if type(expected) is not type(given):
        try:
            return float(expected) == float(given)
        except (OverflowError, TypeError, ValueError):
            return False
    if isinstance(expected, str):
        return initial.same_text(parameter, expected, given)
    if isinstance(expected, list):
        fit = partial(_matches, parameter=parameter, initial=initial)
        return len(expected) == len(given) and not _unpaired(expected, given, fit)[0]
    if isinstance(expected, dict):
        return expected.keys() == given.keys() and all(
            _matches(value, given[name], name, initial) for name, value in expected.items()
        )
    return bool(expected == given)
