"""This module words the names in schemas and the values of tools for people to read."""

import re
from collections.abc import Collection
from typing import Any

_SHORTHAND = {"id": "ID", "qty": "quantity", "g": "(g)", "mg": "(mg)", "kcal": "(kcal)"}


def title(name: str) -> str:
    """Return `sodium_mg` as “Sodium (mg)”. These are the benchmark's words, so they are not translated."""
    words = " ".join(_SHORTHAND.get(word, word) for word in name.split("_"))
    return words[:1].upper() + words[1:]


def kind_title(kind: str) -> str:
    """Return `dish_name` as “Dishes”."""
    one = title(kind.removesuffix("_name"))
    return one and one + ("es" if one.endswith(("s", "sh", "ch")) else "s")


def short_titles(tools: Collection[str]) -> dict[str, str]:
    """Return titles for a narrow list. If every search finds the same kind of item, that is left out."""
    kinds = {match[0] for tool in tools if (match := re.match(r"find_[a-z_]+?_by_", tool))}
    shared = kinds.pop() if len(kinds) == 1 else "find_by_"
    return {tool: title(tool.replace(shared, "find_by_")) for tool in tools}


def inline(value: Any) -> str:
    """Return any value on one line. Numbers keep every digit, because subjects copy them into forms."""
    if isinstance(value, dict):
        return " ".join(map(inline, value.values()))
    if isinstance(value, list):
        return ", ".join(map(inline, value)) or "–"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "–" if value is None else str(value)


def percent_off(name: str, value: Any) -> str | None:
    """Return “30” for a discount of 0.7, which is a factor, and None for anything but a discount."""
    is_factor = name.endswith("discount") and isinstance(value, int | float) and 0 <= value <= 1
    return inline(round(100.0 * (1 - value), 6)) if is_factor else None
