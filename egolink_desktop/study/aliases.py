"""This module makes up stand-ins for people's codes and words, for a copy of a study that anyone may read."""

import secrets
from collections import Counter
from collections.abc import Iterable

from egolink_desktop.model.segments import CAMERA_WEARER


def random_codes(codes: Iterable[str], prefix: str, *, in_order: bool = False) -> dict[str, str]:
    """Return a new random code for each, which nothing that is kept can give again. `in_order` keeps how they sort."""
    old, new = sorted(codes), dict[str, None]()
    while len(new) < len(old):
        new[f"{prefix}-{secrets.token_hex(4)}"] = None
    return dict(zip(old, sorted(new) if in_order else new, strict=True))


def person_aliases(descriptions: Iterable[str]) -> dict[str, str]:
    """Return a number for each person in one clip. They sort as the descriptions do, since that breaks ties in a
    consensus.
    """
    known = sorted(set(descriptions))
    numbers = {folded: number for number, folded in enumerate(dict.fromkeys(map(str.casefold, known)), 1)}
    spellings = Counter[str]()
    aliases = {}
    for each in known:
        folded = each.casefold()
        # Descriptions that differ only in case must still do so.
        word = "".join(x.upper() if spellings[folded] >> place & 1 else x for place, x in enumerate("person"))
        spellings[folded] += 1
        aliases[each] = each if folded == CAMERA_WEARER.casefold() else f"{word} {numbers[folded]:02}"
    return aliases
