"""This module holds the base class of the domains, and the official rules for matching names."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import Any, ClassVar, Self

from egolink_desktop.track2.sandbox.tools import Result, Tool


class Sandbox(ABC):
    """A sandbox holds one episode's database and the tools that work on it.

    Every public method that a domain adds is a tool. Forks, states and results share their records to stay
    cheap, so a tool replaces a record instead of changing it, and callers treat records as read-only.
    """

    tools: ClassVar[Mapping[str, Tool]]

    def __init_subclass__(cls) -> None:
        added = [m for name, m in vars(cls).items() if not name.startswith("_") and name not in vars(Sandbox)]
        if tools := {method.__name__: Tool(method) for method in added if inspect.isfunction(method)}:
            cls.tools = tools

    @abstractmethod
    def __init__(self, database: Mapping[str, Any]) -> None:
        """Start from a kit's database, which is never changed."""

    @abstractmethod
    def fork(self) -> Self:
        """Return an independent sandbox in the same state."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """Return everything that the official evaluator compares."""

    @abstractmethod
    def same_text(self, parameter: str, expected: str, given: str) -> bool:
        """Return whether the official evaluator takes two texts for the same value of a parameter."""

    @classmethod
    def schemas(cls) -> list[dict[str, Any]]:
        return [tool.schema() for tool in cls.tools.values()]

    @classmethod
    def writes(cls, tool: str) -> bool:
        return tool in cls.tools and cls.tools[tool].writes

    def call(self, tool: str, parameters: Mapping[str, Any]) -> Result:
        """Run a tool. A call that cannot be carried out returns `{"error": reason}`."""
        found = self.tools.get(tool)
        if found is None:
            return {"error": f"There is no tool called {tool}."}
        if extra := [str(name) for name in parameters if name not in found.parameters]:
            return {"error": f"{tool} does not take {', '.join(extra)}."}
        if missing := [name for name in found.required if name not in parameters]:
            return {"error": f"{tool} needs {', '.join(missing)}."}
        try:
            return found.method(self, **parameters)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # The official tools check no types: a wrong one fails only where it is first used.
            return {"error": f"{tool} cannot work with these values ({error})."}

    def replay(self, tool: str, parameters: Mapping[str, Any]) -> None:
        """Make a call only for its effect on the state."""
        if self.writes(tool):
            self.call(tool, parameters)

    def same_state(self, other: "Sandbox") -> bool:
        """Return whether the official evaluator, which hashes states as JSON, would find these equal."""
        mine, theirs = self.state(), other.state()
        return mine == theirs and _same_booleans(mine, theirs)


def find_loosely(query: str, names: Iterable[str]) -> list[str]:
    """Return the lower-case names that contain the query or are contained in it."""
    query = query.lower()
    return [name for name in names if query in name or name in query]


def same_name(expected: str, given: str, names: Iterable[str]) -> bool:
    """Return whether two names find a common item or, if one finds nothing, whether one holds the other."""
    expected, given = expected.lower(), given.lower()
    if expected and expected == given:
        return True
    names = list(names)
    first, second = find_loosely(expected, names), find_loosely(given, names)
    if first and second:
        return not set(first).isdisjoint(second)
    return bool(expected and given) and (expected in given or given in expected)


def _same_booleans(one: Any, other: Any) -> bool:
    """Return whether two equal values are also equal as JSON, where true is not 1."""
    if isinstance(one, dict):
        one, other = one.values(), list(map(other.get, one))
    elif not isinstance(one, list):
        return isinstance(one, bool) == isinstance(other, bool)
    unshared = compress(zip(one, other, strict=True), map(is_not, one, other))
    return all(_same_booleans(a, b) for a, b in unshared)
