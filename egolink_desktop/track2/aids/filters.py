"""This module applies what is typed in the fact sheet's filter, such as `price <80, has vegan, lowest sugar`."""

import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from egolink_desktop.model.errors import UserError
from egolink_desktop.track2.aids import cells
from egolink_desktop.track2.aids.cells import DATE, NAME, Column, heading, plain, sizes, tags_of
from egolink_desktop.track2.aids.facts import Facts, Key, Listing
from egolink_desktop.track2.aids.wording import inline

_NUMBER = rf"{DATE}|\d*\.\d+|\d+"
_COMPARISON = re.compile(
    rf"(<=|>=|!=|[<>=≤≥≠])\s*({_NUMBER})(?![\w%-])|({_NUMBER})\s*\.\.\s*({_NUMBER})(?![\w%-])"
)
_TOKEN = re.compile(rf"{_COMPARISON.pattern}|[,;]|[^\s,;<>=≤≥≠!]+|\S")
_OPERATORS = {
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("!=", "≠"), operator.ne),
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_HAS = {"has": True, "有": True, "lacks": False, "无": False}
_ENDS = {"lowest": min, "最低": min, "highest": max, "最高": max}
_OR = ("or", "或")
_BREAKS = (",", ";", "and")


@dataclass
class Filtered:
    keys: list[Key]
    # Rows that stay because a fact that would decide has not been fetched.
    undecided: set[Key] = field(default_factory=set)
    terms: list[str] = field(default_factory=list)  # as they were understood, each naming its column


class RowFilter:
    """A filter applies its terms in turn. A bare number is about the first of `columns` that compares."""

    def __init__(self, facts: Facts, keys: Sequence[Key], columns: Sequence[Column]) -> None:
        self._facts, self._keys, self._columns = facts, keys, columns
        self._comparable = [each for each in columns if sizes(facts, keys, each)]
        self._left = Filtered(list(keys))

    def apply(self, text: str) -> Filtered:
        text = unicodedata.normalize("NFKC", text).casefold().replace("。", ".")
        if re.search(r"\d,\d", text):
            raise UserError("Write a number as 1200 or 0.8, with no comma.")
        tokens, words = [each[0] for each in _TOKEN.finditer(text)], list[str]()
        while tokens:
            token = tokens.pop(0)
            if comparison := _COMPARISON.fullmatch(token):
                start = next((at for at in range(len(words)) if self._named(words[at:])), 0)
                self._search(words[:start])
                self._compare(self._column(words[start:]), comparison)
            elif token in (*_HAS, *_ENDS, *_BREAKS):
                self._search(words)
                if token in _HAS:
                    self._keep_tagged(token, self._take_tags(tokens))
                elif token in _ENDS:
                    self._keep_extreme(token, self._column(_take(tokens, lambda run: bool(self._named(run)))))
            elif re.search(r"^[<>=≤≥≠!]|\.\.", token):
                raise UserError("Compare with a plain number, as in <80 or 10..20.")
            else:
                words.append(token)
                continue
            words = []
        self._search(words)
        self._left.undecided &= set(self._left.keys)
        return self._left

    def _named(self, words: Sequence[str]) -> list[Column]:
        wanted = plain(" ".join(words))
        titles = {each: plain(heading(each)) for each in self._comparable}
        exact = [each for each in titles if titles[each] == wanted]
        if exact or not wanted:
            return exact
        return [each for each in titles if all(f" {word}" in f" {titles[each]}" for word in wanted.split())]

    def _column(self, words: Sequence[str]) -> Column:
        found = self._named(words) if words else self._comparable[:1]
        name = " ".join(words)
        if not found:
            raise UserError("No column of numbers is called “{name}”. Look it up first.", name=name or "…")
        if len(found) > 1:
            headings = " / ".join(map(heading, found))
            raise UserError("“{name}” could be {columns}.", name=name, columns=headings)
        return found[0]

    def _tagged(self, tag: str) -> list[Column]:
        def shows_tag(column: Column) -> bool:
            if isinstance(column, Listing):
                return tag in cells.tags_for(column)
            return any(tag in tags_of(self._facts, key, column) for key in self._keys)

        return list(filter(shows_tag, self._columns))

    def _keep(self, term: str, columns: Sequence[Column], passes: Callable[[Key], bool]) -> None:
        keys = self._left.keys
        unknown = {key for key in keys if not any(cells.is_known(self._facts, key, each) for each in columns)}
        self._left.keys = [key for key in keys if key in unknown or passes(key)]
        self._left.undecided |= unknown
        self._left.terms.append(term)

    def _search(self, words: Sequence[str]) -> None:
        def holds_all(key: Key) -> bool:
            values = (cells.value_of(self._facts, key, each) for each in (NAME, *self._columns))
            text = " ".join(inline(value) for value in values if value is not None).casefold()
            return all(word in text for word in words)

        if words:
            self._left.keys = list(filter(holds_all, self._left.keys))
            self._left.terms.append(" ".join(words))

    def _compare(self, column: Column, comparison: re.Match[str]) -> None:
        values = sizes(self._facts, self._keys, column)
        bounds = sorted(float(each.replace("-", "")) for each in comparison.groups()[1:] if each)

        def passes(key: Key) -> bool:
            if key not in values:
                return False
            if comparison[1]:
                return bool(_OPERATORS[comparison[1]](values[key], bounds[0]))
            return bounds[0] <= values[key] <= bounds[1]

        self._keep(f"{plain(heading(column))} {comparison[0]}", [column], passes)

    def _take_tags(self, tokens: list[str]) -> list[str]:
        """Take one tag off the tokens, or several that are joined by "or"."""
        tags = [plain(" ".join(_take(tokens, lambda run: bool(self._tagged(plain(" ".join(run)))))))]
        if tokens and tokens[0] in _OR:
            del tokens[0]
            tags += self._take_tags(tokens)
        return tags

    def _keep_tagged(self, keyword: str, tags: Sequence[str]) -> None:
        """Keep the rows that have, or lack, a tag. It is matched whole, so "egg" is not "eggplant"."""
        for tag in tags:
            if not self._tagged(tag):
                raise UserError("No result has shown the tag “{tag}”.", tag=tag or "…")
        columns = [each for tag in tags for each in self._tagged(tag)]

        def passes(key: Key) -> bool:
            has_one = any(tags_of(self._facts, key, each).intersection(tags) for each in columns)
            return has_one == _HAS[keyword]

        self._keep(f"{keyword} {' or '.join(tags)}", columns, passes)

    def _keep_extreme(self, keyword: str, column: Column) -> None:
        """Keep the lowest or highest rows. An undecided row must not hide those that are sure to pass."""
        values = sizes(self._facts, self._left.keys, column)
        pick = _ENDS[keyword]
        end = pick((value for key, value in values.items() if key not in self._left.undecided), default=None)
        kept = {key for key, value in values.items() if end is None or pick(value, end) == value}
        self._keep(f"{keyword} {plain(heading(column))}", [column], lambda key: key in kept)


def _take(tokens: list[str], is_meant: Callable[[Sequence[str]], bool]) -> list[str]:
    """Take off the longest run of words that means something, or else all up to the next term."""
    keywords = (",", ";", *_OR, *_HAS, *_ENDS)
    stops = (at for at, token in enumerate(tokens) if token in keywords or _COMPARISON.fullmatch(token))
    most = next(stops, len(tokens))
    length = next((n for n in range(most, 0, -1) if is_meant(tokens[:n])), most)
    taken, tokens[:] = tokens[:length], tokens[length:]
    return taken
