"""This module reads and writes the name by which a file says whose labels it holds."""

import re
from collections.abc import Iterable

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.segments import GOLD, IMPORTED, LabelSet

_RESERVED = {"(gold)": GOLD, "(imported)": IMPORTED}
# An annotator whose code looks reserved is written with one more pair of brackets.
_LOOKS_RESERVED = re.compile(r"\(+(gold|imported)\)+", re.IGNORECASE)


def owner_name(labels: LabelSet) -> str:
    if labels in (GOLD, IMPORTED):
        return f"({labels.origin})"
    return f"({labels.name})" if _LOOKS_RESERVED.fullmatch(labels.name) else labels.name


def owner_named(name: str) -> LabelSet:
    if not name or name.lower() in _RESERVED:
        return _RESERVED.get(name.lower(), IMPORTED)
    return LabelSet("annotator", name[1:-1] if _LOOKS_RESERVED.fullmatch(name) else name)


def owner_of(name: str, chosen: LabelSet) -> LabelSet:
    """Return the set that the user chose for the file, or else the one that the file names."""
    return owner_named(name) if chosen == IMPORTED else chosen


def refuse_mixing(names: Iterable[str], chosen: LabelSet) -> None:
    if chosen != IMPORTED and len({name.casefold() for name in names}) > 1:
        raise UserError("it holds several people’s labels, so import it without naming an owner")
