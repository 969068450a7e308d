"""Schemas' names and tools' values, as people read them."""

import re
from collections.abc import Collection
from typing import Any

_SHORTHAND = {"id": "ID", "qty": "quantity", "g": "(g)", "mg": "(mg)", "kcal": "(kcal)"}


def title(name: str) -> str:
    """`sodium_mg` as “Sodium (mg)”. These are the benchmark's own words, so they are not translated."""
    words = " ".join(_SHORTHAND.get(word, word) for word in name.split("_"))
    return words[:1].upper() + words[1:]


def short_titles(tools: Collection[str]) -> dict[str, str]:
    """Titles for a narrow list: where every search finds the same kind of thing, it goes unsaid."""
    kinds = {match[0] for tool in tools if (match := re.match(r"find_[a-z_]+?_by_", tool))}
    shared = kinds.pop() if len(kinds) == 1 else "find_by_"
    return {tool: title(tool.replace(shared, "find_by_")) for tool in tools}


def inline(value: Any) -> str:
    """Any value on one line. Numbers keep every digit, because subjects copy them into forms."""
    if isinstance(value, dict):
        return " ".join(map(inline, value.values()))
    if isinstance(value, list):
        return ", ".join(map(inline, value)) or "–"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "–" if value is None else str(value)
