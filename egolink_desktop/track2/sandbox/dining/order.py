"""This module is the `order` domain, which sends each call to the restaurant that it names."""

from collections.abc import Mapping
from copy import copy
from typing import Annotated, Any, Self

from egolink_desktop.track2.sandbox.base import Sandbox, same_name
from egolink_desktop.track2.sandbox.dining.menu import Counted
from egolink_desktop.track2.sandbox.dining.restaurant import NAME_PARAMETERS, Line, Restaurant
from egolink_desktop.track2.sandbox.fields import Record
from egolink_desktop.track2.sandbox.tools import Result, Tool

_RestaurantName = Annotated[str, "The restaurant's whole name, with its capitals."]
_TOTALS = ("compute_total_payment", "compute_total_tax", "compute_total_nutrition")


class _Branch(Restaurant):
    def _counted(self, lines: list[Line]) -> Counted:
        return [(name, quantity) for name, quantity in super()._counted(lines) if quantity > 0]

    def _nutrition(self, lines: list[Line]) -> Record:
        return self._menu.nutrition(self._counted(lines))


def _routed(tool: Tool) -> Tool:
    def method(order: "Order", restaurant_name: str, **parameters: Any) -> Result:
        if tool.name not in _TOTALS:
            return tool.method(order._enter(restaurant_name), **parameters)
        result = tool.method(order._find(restaurant_name), **parameters)
        if "total" in result:
            result["total_payment"] = result.pop("total")
        return {"restaurant_name": restaurant_name, **result}

    routed = copy(tool)
    routed.method = method
    routed.parameters = {"restaurant_name": _RestaurantName, **tool.parameters}
    routed.required = ["restaurant_name", *tool.required]
    return routed


class Order(Sandbox):
    tools = {name: _routed(tool) for name, tool in Restaurant.tools.items()}  # noqa: RUF012

    def __init__(self, database: Mapping[str, Any]) -> None:
        tables: dict[str, dict[str, list[Any]]] = {}
        for table in ("dishes", "set_meals", "user_orders"):
            for record in database.get(table, ()):
                own = tables.setdefault(record["restaurant_name"], {"dishes": []})
                own.setdefault(table, []).append(record)
        self._branches = {name: _Branch(own) for name, own in tables.items()}

    def fork(self) -> Self:
        twin = copy(self)
        twin._branches = {name: branch.fork() for name, branch in self._branches.items()}
        return twin

    def state(self) -> dict[str, Any]:
        return {"restaurants": {name: branch.state() for name, branch in self._branches.items()}}

    def same_text(self, parameter: str, expected: str, given: str) -> bool:
        if parameter not in (*NAME_PARAMETERS, "restaurant_name"):
            return expected == given
        return same_name(expected, given, (n for branch in self._branches.values() for n in branch.names))

    def replay(self, tool: str, parameters: Mapping[str, Any]) -> None:
        # Even a look-up changes the state if it names an unknown restaurant.
        name = parameters.get("restaurant_name")
        if self.writes(tool) or not (isinstance(name, str) and name in self._branches):
            self.call(tool, parameters)

    def _enter(self, name: str) -> Restaurant:
        """Return the restaurant of exactly this name. Officially, an unknown name opens an empty one."""
        if name not in self._branches:
            self._branches[name] = _Branch({"dishes": []})
        return self._branches[name]

    def _find(self, name: str) -> Restaurant:
        """Return the restaurant of this name in any case, or an empty one that is not kept."""
        alike = (branch for known, branch in self._branches.items() if known.lower() == name.lower())
        return self._branches.get(name) or next(alike, None) or _Branch({"dishes": []})
