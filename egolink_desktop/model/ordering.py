"""This module sorts names with numbers in the order that people expect."""

import re

_NUMBER = re.compile("([0-9]+)")


def natural(name: str) -> str:
    """Return a key by which "9" comes before "10"."""
    parts = _NUMBER.split(name.casefold())
    parts[1::2] = [each.zfill(20) for each in parts[1::2]]
    return "".join(parts)
