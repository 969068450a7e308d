"""This module lays out a customer's message with a sentence to a line, and branches under their condition."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from egolink_desktop.track2.dialogue.first_person import sentences

# One sentence may hold a condition's heading and both of its branches.
_CLAUSE_END = re.compile(
    r"(?<=[:;]) (?=(?:(?:but|and|however,) )?(?:if|otherwise)\b(?![^(]*\)))", re.IGNORECASE
)
_IF = re.compile(r"((However,|But|And) )?if\b", re.IGNORECASE)
_HOLDS_IF = re.compile(r"(^|, )if\b", re.IGNORECASE)
_ELSE = re.compile(
    r"Otherwise|Conversely|If (not|neither)\b|If (it|they) (is|are|does|do) not,", re.IGNORECASE
)
_TIE = re.compile(
    r"(If|In (the )?(case|event) of|When|Should)\b[^,]*\b(tied?|ties|multiple|several)\b", re.IGNORECASE
)
_GOES_ON = re.compile(
    r"In (that|this) case|(Please )?(add|select|choose|pick)\b|(Among|From) (them|these|those)", re.IGNORECASE
)
_CHECKS = re.compile(r"\b(check|confirm|verify|determine|query|search|identify|retrieve)\b")
_ACTS = re.compile(r"\b(add|added|remove|replace|increase|select|choose)\b")


@dataclass(frozen=True)
class Line:
    depth: int
    text: str


def outline(message: str) -> list[Line]:
    """Split a message into lines. No word is changed, and the depth grows by at most one a line."""
    lines: list[Line] = []
    for paragraph in message.splitlines():
        lines += _indented([part for each in sentences(paragraph) for part in _CLAUSE_END.split(each)])
    return lines


def _indented(texts: Sequence[str]) -> Iterator[Line]:
    conditions: list[list[str]] = []  # the branches so far of each open condition, the outermost first
    depth = -1  # of the last line that was no tie rule
    for at, text in enumerate(texts):
        if _TIE.match(text):
            yield Line(depth + 1, text)
            continue
        if _is_branch(text) and depth >= 0:
            if (
                not conditions
                or (_IF.match(text) and _only_checks(texts[at - 1]))
                or (text.startswith("However") and _else_follows(texts[at + 1 :]))
            ):
                conditions.append([])
            elif len(conditions) > 1 and not _is_inner(texts[at:], *conditions[-2:]):
                conditions.pop()
            conditions[-1].append(text)
            depth = len(conditions)
        elif conditions and (_GOES_ON.match(text) or _else_follows(texts[at:])):
            depth = len(conditions) + 1
        else:
            conditions, depth = [], 0
        yield Line(depth, text)


def _is_branch(text: str) -> bool:
    return bool(_IF.match(text) or _ELSE.match(text)) and not _TIE.match(text)


def _only_checks(text: str) -> bool:
    """Return whether this is a branch that only looks something up, and so has conditions of its own."""
    return _is_branch(text) and bool(_CHECKS.search(text)) and not _ACTS.search(text)


def _is_inner(texts: Sequence[str], outer: Sequence[str], inner: Sequence[str]) -> bool:
    """Return whether the first text is the inner condition's second branch. If in doubt, it is not."""
    if len(inner) > 1 or inner[0].startswith("However") or re.match(r"If (both|neither)", texts[0]):
        return False
    is_parallel = texts[0].lower().split()[:4] == inner[0].lower().split()[:4]
    return is_parallel or inner[0].endswith(";") or len(outer) > 1 or any(map(_is_branch, texts[1:]))


def _else_follows(texts: Sequence[str]) -> bool:
    """Return whether the next branch is an "otherwise", which keeps the first text in the branch before."""
    branches = (
        text for text in texts if not _TIE.match(text) and (_HOLDS_IF.search(text) or _ELSE.match(text))
    )
    return bool(_ELSE.match(next(branches, "")))


def branch(lines: Sequence[Line], at: int) -> range:
    """Return the positions of a line and of the lines that depend on it."""
    end, is_condition = at + 1, _HOLDS_IF.search(lines[at].text)
    while end < len(lines) and lines[end].depth > lines[at].depth:
        if is_condition and lines[end].depth == 1 and _ELSE.match(lines[end].text):
            break  # the line held its own "if"
        end += 1
    return range(at, end)
