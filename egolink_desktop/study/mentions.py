"""This module stores each person's code in the history as a random token, which one row explains.

A withdrawal deletes that row, so it need not search through text, and can change nothing else by mistake.
"""

import re
import secrets
from collections.abc import Callable, Iterable

from sqlite_utils import Database

NOBODY = "(withdrawn)"
_TOKEN = re.compile(r"<person [0-9a-f]{16}>")


def token_for(db: Database, code: str, spelling: str | None = None) -> str:
    values = (code, spelling or code)
    if found := db.execute("select token from mentions where person = ? and spelling = ?", values).fetchone():
        return str(found[0])
    token = f"<person {secrets.token_hex(8)}>"
    db.execute("insert into mentions (token, person, spelling) values (?, ?, ?)", (token, *values))
    return token


def with_tokens(db: Database, text: str, codes: Iterable[str] | None = None) -> str:
    """Return the text as it is stored. `codes` are those that it may mention; by default, everyone's.

    A code that is one character or a number is left alone, since it more likely means something else.
    """
    known = codes if codes is not None else [code for (code,) in db.execute("select id from people")]
    for code in sorted(set(known), key=len, reverse=True) if text else ():
        if len(code) > 1 and not code.isdigit() and code.casefold() in text.casefold():
            flags = re.NOFLAG if code.isalpha() else re.IGNORECASE
            word = re.compile(rf"{_TOKEN.pattern}|(?<![^\W_])({re.escape(code)})(?![^\W_])", flags)
            for spelling in set(word.findall(text)) - {""}:
                token = token_for(db, code, spelling)
                text = word.sub(lambda found: token if found[1] == spelling else found[0], text)  # noqa: B023
    return text


def reader(db: Database) -> Callable[[str], str]:
    """Return a function that gives stored text back as it was written, without those who have withdrawn."""
    spellings = dict(db.execute("select token, spelling from mentions").fetchall())
    return lambda text: _TOKEN.sub(lambda found: spellings.get(found[0], NOBODY), text)
