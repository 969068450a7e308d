"""This module splits an instruction into the steps that the scripted customer says, one in each turn."""

import re
from collections import Counter
from collections.abc import Sequence

from egolink_desktop.track2.dialogue.first_person import first_person, mentions_agent, sentences

MAX_TURNS = 10
# Leaves turns over for the subject's own questions.
_MOST_STEPS = 7

_ID_ASIDE = re.compile(r" ?\(user ID:? ?([\w-]+)\)", re.IGNORECASE)
_ID_AS_NAME = re.compile(r"You are (?:user |a customer named )?\"?(\w+_\d+)\"?(\.|, and|,)")
_INTRODUCTION = re.compile(r"Your user ID is|Today is .*\d", re.IGNORECASE)
_SEQUENCE = re.compile(
    r"(Next|Then|Subsequently|Additionally|Afterwards?|Finally|Lastly|Immediately (after|following)"
    r"|After (that|this|completi))"
)
_BRANCH = re.compile(r"(However, |But )?if\b|Otherwise|Conversely|In (that|this) case", re.IGNORECASE)
_ELSE = re.compile(r"Otherwise|Conversely|If (not|neither)\b|If (it|they) (is|are|does|do) not,")
_TIE = re.compile(r"\b(tied?|ties|multiple)\b")
_CONTINUES = re.compile(
    r"Once the restaurant|(Please )?(add|select|choose|pick)\b|(Among|From) (them|these|those)", re.IGNORECASE
)
_FIGURE = re.compile(r"[^\W_]+(?:_[^\W_]+)+|\d+(?:\.\d+)?")


def script_of(instruction: str) -> tuple[str, ...]:
    """Return the steps. The user id and date come first, and both branches of a condition share a step."""
    instruction = _ID_AS_NAME.sub(
        lambda named: f"Your user ID is {named[1]}{'. You are' if named[2] == ',' else named[2]}", instruction
    )
    introduction = [f"My user ID is {user}." for user in dict.fromkeys(_ID_ASIDE.findall(instruction))]
    steps: list[list[str]] = []
    scene: list[str] = []
    for sentence in sentences(_ID_ASIDE.sub("", instruction).strip().removeprefix("Results:")):
        said, request = first_person(sentence), mentions_agent(sentence)
        if _INTRODUCTION.match(sentence) and not request:
            introduction.append(said)
            continue
        scene.append(said)
        if steps and (_BRANCH.match(said) or (_CONTINUES.match(said) and len(scene) == 1)):
            if _ELSE.match(said):
                _rejoin_condition(steps)
            steps[-1] += scene
        elif request or (steps and _SEQUENCE.match(said)):
            steps.append(scene)
        else:
            continue
        scene = []
    steps = steps or [[]]
    steps[0][:0] = introduction
    steps[-1] += scene
    texts = [" ".join(step) for step in steps]
    while len(texts) > _MOST_STEPS:
        # The first step stays alone: it may be the choice of restaurant.
        at = min(range(1, len(texts) - 1), key=lambda i: len(texts[i]) + len(texts[i + 1]))
        texts[at : at + 2] = [f"{texts[at]} {texts[at + 1]}"]
    return tuple(texts)


def _rejoin_condition(steps: list[list[str]]) -> None:
    """Merge the steps since the last "if", because all up to its "otherwise" is its first branch."""
    for at in reversed(range(len(steps))):
        if any(re.search(r"\b([Ii]f|whether)\b", said) and not _TIE.search(said) for said in steps[at]):
            steps[at:] = [[said for step in steps[at:] for said in step]]
            return


def dropped(instruction: str, steps: Sequence[str]) -> list[str]:
    """Return the numbers and ids that the steps say less often than the instruction does."""
    return list(Counter(_FIGURE.findall(instruction)) - Counter(_FIGURE.findall(" ".join(steps))))
