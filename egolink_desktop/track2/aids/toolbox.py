"""This module reads what each tool is for from the shape of its schema, so a new domain needs no list here."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Schema = Mapping[str, Any]
QUANTITY_KEYS = ("quantity", "qty")


@dataclass(frozen=True)
class ToolSchema:
    name: str
    schema: Schema
    writes: bool
    context: tuple[str, ...]  # the parameters that say for whom and where: user id, restaurant
    item: str  # the parameter that names one item, or ""
    items: str  # the parameter that lists items, or ""
    details: tuple[str, ...]  # all other parameters

    @property
    def properties(self) -> Mapping[str, Schema]:
        return dict(self.schema["parameters"].get("properties", {}))

    @property
    def facts(self) -> list[str]:
        """Return the details that describe its item. A quantity is the customer's wish, never the stock."""
        return [name for name in self.details if name not in QUANTITY_KEYS]

    @property
    def is_personal(self) -> bool:
        return any(name.endswith("_id") for name in self.context)

    @property
    def looks_up(self) -> bool:
        """Return whether it needs only an item's name, and changes nothing."""
        return bool(self.item) and not (self.writes or self.items or self.details)

    @property
    def shows_holding(self) -> bool:
        """Return whether it shows a customer's cart, order, menu or list."""
        return self.is_personal and not (self.writes or self.item or self.items or self.details)

    def rows(self, quantities: Mapping[str, Any]) -> list[Any]:
        """Return items as its list takes them, with no other keys. An unknown quantity is left out."""
        keys = self.properties[self.items].get("items", {}).get("properties")
        if not keys:
            return list(quantities)
        keys = [key for key in keys if key.endswith("_name") or key in QUANTITY_KEYS]
        rows = [
            {key: count if key in QUANTITY_KEYS else name for key in keys}
            for name, count in quantities.items()
        ]
        return [{key: value for key, value in row.items() if value is not None} for row in rows]


class Toolbox(dict[str, ToolSchema]):
    def __init__(self, schemas: Sequence[Schema], writes: Callable[[str], bool]) -> None:
        taken = {schema["name"]: schema["parameters"].get("properties", {}) for schema in schemas}
        uses = Counter(name for names in taken.values() for name in names)
        # A name that nearly every tool asks for is a place, not an item.
        self.places = {n for n in uses if n.endswith("_name") and uses[n] > 0.8 * len(taken)}
        self.context = self.places | {name for name in uses if name.endswith("_id")}
        self.kinds = [name for name in uses if name.endswith("_name") and name not in self.places]
        for schema in schemas:
            tool, names = schema["name"], taken[schema["name"]]
            context = tuple(name for name in names if name in self.context)
            item = next((name for name in names if name in self.kinds), "")
            items = next((n for n in names if names[n].get("type") == "array" and self.kind_of(n)), "")
            details = tuple(name for name in names if name not in (*context, item, items))
            self[tool] = ToolSchema(tool, schema, writes(tool), context, item, items, details)

    def kind_of(self, key: str) -> str:
        """Return the kind of item that a key speaks of: `dish_name` for `discounted_dishes`."""
        return next((kind for kind in self.kinds if kind.removesuffix("_name") in key), "")

    def fetcher(self, kind: str, fact: str) -> ToolSchema | None:
        look_ups = (tool for tool in self.values() if tool.looks_up and tool.item == kind)
        return next((tool for tool in look_ups if tool.name.endswith(fact)), None)

    def may_change(self, writer: str, reader: str) -> bool:
        """Return whether a write may change what a reader shows. One with no clear target may change any."""
        target = writer.rpartition("_")[2]
        readers = [tool.name for tool in self.values() if tool.shows_holding and target in tool.name]
        return reader in readers or not readers
