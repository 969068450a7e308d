"""This module tidies and compares the codes by which people are known."""

import unicodedata


def tidy_code(code: str) -> str:
    return unicodedata.normalize("NFKC", code).strip()


def folded_code(code: str) -> str:
    """Return a form that is equal for every spelling of one person's code: "s01 ", "Ｓ０１" and "S01"."""
    return tidy_code(tidy_code(code).casefold())
