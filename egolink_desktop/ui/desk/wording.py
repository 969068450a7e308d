"""Schemas' names and tools' values, as people read them."""

import re
from collections.abc import Collection
from typing import Any

from egolink_desktop.dialogue.aids.facts import Listing
from egolink_desktop.ui.text import tr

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


def listing_title(listing: Listing) -> str:
    """`find_dishes_by_taste` with "sweet" as “Taste: sweet”, and `get_cart` as “Cart”."""
    tool = listing.tool
    what = title(re.sub(r"^(.*_by_|[a-z]+_(all_|current_|user_)?)", "", tool.name))
    asked = " – ".join(inline(v) for name, v in listing.parameters.items() if name not in tool.context)
    if listing.stale:
        asked = tr("out of date")
    return f"{what}: {asked}" if asked else what


def inline(value: Any) -> str:
    """Any value on one line. Numbers keep every digit, because subjects copy them into forms."""
    if isinstance(value, dict):
        return " ".join(map(inline, value.values()))
    if isinstance(value, list):
        return ", ".join(map(inline, value)) or "–"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "–" if value is None else str(value)
