"""What the turn loop and the metrics know of a domain."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import Any, ClassVar, Self

from egolink_desktop.sandbox.tools import Result, Tool


class Sandbox(ABC):
    """One episode's database and the tools that work on it.

    Forks, states and results share their records, which makes all three cheap. So a tool replaces
    a record instead of changing it, and callers treat what they are given as read-only.
    """

    tools: ClassVar[Mapping[str, Tool]]

    def __init_subclass__(cls) -> None:
        if tagged := [m for m in vars(cls).values() if "writes" in getattr(m, "__dict__", ())]:
            cls.tools = {method.__name__: Tool.of(method) for method in tagged}

    @abstractmethod
    def __init__(self, database: Mapping[str, Any]) -> None:
        """Starts from a kit's database, which is never changed."""

    @abstractmethod
    def fork(self) -> Self:
        """An independent sandbox in the same state."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """All that the official evaluator compares."""

    @abstractmethod
    def same_text(self, parameter: str, expected: str, given: str) -> bool:
        """Whether the official evaluator takes two texts for the same value of a parameter."""

    @classmethod
    def schemas(cls) -> list[dict[str, Any]]:
        return [tool.schema() for tool in cls.tools.values()]

    @classmethod
    def writes(cls, tool: str) -> bool:
        return tool in cls.tools and cls.tools[tool].writes

    def call(self, tool: str, parameters: Mapping[str, Any]) -> Result:
        """Runs a tool. A call that cannot be carried out gives `{"error": reason}`."""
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
        """Makes a call for its effect on the state alone."""
        if self.writes(tool):
            self.call(tool, parameters)

    def digest(self) -> str:
        text = json.dumps(_whole_floats_as_integers(self.state()), sort_keys=True, ensure_ascii=False)
        return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()

    def same_state(self, other: "Sandbox") -> bool:
        """Whether the digests are equal, found without writing either state out."""
        mine, theirs = self.state(), other.state()
        return mine == theirs and _same_booleans(mine, theirs)


def find_loosely(query: str, names: Iterable[str]) -> list[str]:
    """The lower-case names that contain the query or are contained in it."""
    query = query.lower()
    return [name for name in names if query in name or name in query]


def same_name(expected: str, given: str, names: Iterable[str]) -> bool:
    """Two names match if they find a common item or, where one finds nothing, if one holds the other."""
    expected, given = expected.lower(), given.lower()
    if expected and expected == given:
        return True
    names = list(names)
    first, second = find_loosely(expected, names), find_loosely(given, names)
    if first and second:
        return not set(first).isdisjoint(second)
    return bool(expected and given) and (expected in given or given in expected)


def _whole_floats_as_integers(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _whole_floats_as_integers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_whole_floats_as_integers(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _same_booleans(one: Any, other: Any) -> bool:
    """Whether two equal values are written alike: to Python true is 1, but not to a digest."""
    if isinstance(one, dict):
        one, other = one.values(), list(map(other.get, one))
    elif not isinstance(one, list):
        return isinstance(one, bool) == isinstance(other, bool)
    return all(
        _same_booleans(a, b) for a, b in compress(zip(one, other, strict=True), map(is_not, one, other))
    )
