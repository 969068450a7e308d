"""This module finds the choice in a model's reply, which may think aloud, use markup or say more than the letter."""

import re
import unicodedata
from collections.abc import Sequence

from egolink_desktop.formats.choices import read_choice
from egolink_desktop.model.benchmarks import KeyKind
from egolink_desktop.model.items import LETTERS
from egolink_desktop.model.thinking import without_thinking

_TAGGED = re.compile(
    r"<answer>(.*?)</answer>|\\boxed\{(?:\\text(?:bf)?\{)?([^{}]*)\}", re.DOTALL | re.IGNORECASE
)
_MARKUP = re.compile(r"[*`\"“”‘$「」]|(?<!\w)'|['’](?!\w)|<\|\w+\|>|</s>|(?<!\w)_+|_+(?!\w)")
_VERDICT = re.compile(
    r"(?i:\b(?:answer|choice|option)(?: (?:is|would be|should be)\s*:?|\s*[:-]| *\n)|\bI(?:['’]d| "
    r"would)? (?:choose|pick|"
    r"select|go with)|^option(?= [A-Z]\.\s[^\n]*\Z)|答案\s*[是为]?\s*:?|选择?)"
    r"\s*(?i:option |choice )?"
)
# These words stand before a verdict that is not the model's own: "the wrong answer is", "不选".
_ASIDE = re.compile(
    r"(?i)(\b(wrong|incorrect|worst|other|another|alternative|second|next|least|tempting|possible)[ "
    r"-](\w+ )?|不[是能应该要会]*)$"
)
_LETTER = r"[(\[]?([A-Z])[)\]]?(?![A-Za-z0-9'’])"
# "A" and "I" before a word are the article and the pronoun.
_MENTION = re.compile(
    r"(?<![A-Za-z0-9'’-])(?![AI] (?!(?:is|or|and|because|since|as|based|given|due|here|"
    r"which)\b)[a-z])([A-Z])(?![A-Za-z0-9'’]|-\w)"
)
_ENDORSED = re.compile(
    r"(?:^|[.;,\n] ?)(?:[Oo]ption )?\(?([A-Z])\)? is (?:the )?(?:correct|right)\b(?!\?| if)(?<!, . is correct)"
)
_UNSETTLED = re.compile(
    r"\s*(,|/|&|or\b|and\b|或|和|、)\s*(or |and |maybe |perhaps )?[(\[]?[A-Z](?![A-Za-z0-9'’]| [a-z]{2,}(?<!or))"
)
_DENIAL = re.compile(r"(?i)\b(not|neither|nor|cannot|unable|incorrect|wrong|except)\b|n['’]t\b|不")


def _leading(text: str, choices: Sequence[str], key_is: KeyKind | None) -> int | None:
    """Return the choice that a text begins with, unless it goes straight on to another."""
    first = text.strip().partition("\n")[0].strip()
    if (whole := read_choice(first, choices, key_is)) is not None:
        return whole
    found = re.match(_LETTER, first)
    if not found or _UNSETTLED.match(first, found.end()) or not (_MENTION.match(first) or first[0] in "(["):
        return None
    place, rest = LETTERS.index(found[1]), first[found.end() :].lstrip(" .:,-)、")
    contradicted = rest and read_choice(rest, choices, "letter") not in (None, place)
    return place if place < len(choices) and not contradicted else None


def read_reply(reply: str, choices: Sequence[str], key_is: KeyKind | None = None) -> int | None:
    """Return the choice that a reply settles on: its last verdict, or else the only letter that it names."""
    if (plain := read_choice(reply, choices, key_is)) is not None:
        return plain
    text = without_thinking(unicodedata.normalize("NFKC", reply))
    if tagged := _TAGGED.findall(text):
        text = "".join(tagged[-1])
    text = _MARKUP.sub("", text).strip()
    if (plain := read_choice(text, choices, key_is)) is not None:
        return plain
    for verdict in reversed(list(_VERDICT.finditer(text))):
        if _ASIDE.search(text[max(0, verdict.start() - 30) : verdict.start()]):
            continue
        rest = text[verdict.end() :]
        if (found := _leading(rest, choices, key_is)) is not None or re.match(_LETTER, rest.strip()):
            return found
    if len(endorsed := set(_ENDORSED.findall(text))) == 1:
        return read_choice(endorsed.pop(), choices, "letter")
    first, _, reasons = text.partition("\n\n")
    has_reasons = reasons and not re.search(r"(?m)^\(?[A-Z][.):]", reasons)
    if has_reasons and (found := read_choice(first, choices, key_is)) is not None:
        return found
    named = {letter for letter in _MENTION.findall(text) if LETTERS.index(letter) < len(choices)}
    if len(named) != 1:
        return None
    found = _leading(text, choices, key_is)
    if found is not None and not re.match(rf"{_LETTER} is (not|wrong|incorrect)", text):
        return found
    return None if _DENIAL.search(text) or _MENTION.match(text) else LETTERS.index(named.pop())
