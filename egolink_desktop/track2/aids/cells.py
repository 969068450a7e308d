"""This module says what the fact sheet knows of an item in a column, and how such values compare."""

import re
from collections.abc import Iterable
from typing import Any

from egolink_desktop.track2.aids.facts import PART_OF, Component, Facts, Key, Listing
from egolink_desktop.track2.aids.wording import inline, title

Column = str | Listing
NAME, PLACE = "", " "  # columns that no fact can be called
DATE = r"\d{4}-\d\d-\d\d"


def heading(column: Column) -> str:
    return column.title if isinstance(column, Listing) else title(column)


def plain(text: str) -> str:
    """Return text as it is compared with what is typed: `High_Protein` becomes "high protein"."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def value_of(facts: Facts, key: Key, column: Column) -> Any:
    """Return a cell's value, or None where there is nothing to show."""
    item = facts.items[key]
    if isinstance(column, Listing):
        count = column.members.get(key)
        return "✓" if count is None and key in column.members else count
    if column in item.facts:
        return "–" if item.facts[column] is None else item.facts[column]
    return {NAME: item.name, PLACE: item.place}.get(column)


def is_known(facts: Facts, key: Key, column: Column) -> bool:
    """Return whether a cell has been fetched. A search also settles the items that it did not find."""
    if isinstance(column, Listing):
        return facts.place(column.parameters) == key[0]
    return column == PART_OF or column in facts.items[key].facts


def _size_of(value: Any) -> float | None:
    """Return what a value is compared by: a number is itself, a date its digits, and a list its length."""
    if isinstance(value, str):
        return float(value.replace("-", "")) if re.fullmatch(DATE, value) else None
    return len(value) if isinstance(value, list) else value if isinstance(value, int | float) else None


def sizes(facts: Facts, keys: Iterable[Key], column: Column) -> dict[Key, float]:
    return {key: size for key in keys if (size := _size_of(value_of(facts, key, column))) is not None}


def tags_of(facts: Facts, key: Key, column: Column) -> set[str]:
    if isinstance(column, Listing):
        return tags_for(column) if key in column.members else set()
    value = facts.items[key].facts.get(column)
    entries = value if isinstance(value, list) else [value]
    names = [each.key[1] if isinstance(each, Component) else each for each in entries]
    return {plain(name) for name in names if isinstance(name, str)}


def tags_for(listing: Listing) -> set[str]:
    """Return what was searched for, or else the list's title and its first word, as in "has discounted"."""
    whole = plain(listing.title)
    return {whole, plain(inline(listing.asked))} if listing.asked else {whole, whole.split()[0]}
