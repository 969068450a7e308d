"""This module plays the offline customers, who know only their script and the messages."""

import re
from collections.abc import Sequence

from egolink_desktop.model.events import AgentLine, CustomerLine, DialogueLine, ScriptedLine
from egolink_desktop.track2.dialogue.script import MAX_TURNS

GREETING = "Dear customer, how can I help you?"  # the official runner's, which its customer is prompted with
REPEAT = "Could you repeat that, please?"
DONT_KNOW = "I don't know. I can only tell you what I have said already."
THAT_IS_ALL = "That is everything I need."
NOTHING_MORE = "I have nothing more to ask. Please finish once it is all done."

_REPEAT = re.compile(
    r"^(please |pls |sorry,? )*(repeat|rpt|again|pardon( me)?|huh|what|sorry(?=\?))( please)?\W*$"
    r"|(^|\b(you|u|please|pls|mind|kindly) |[,.!] )repeat(ing)?\b|\b(say|tell me) (\w+ ){0,3}again\b"
    r"|\bcome again\b|^one more time|\bwhat (did you (just )?(say|ask)|was that\W*$|was that again)"
    r"|\b(didn.?t|did not) (catch|get|hear|understand) (that|it|you)\b|再说一[遍次]|请重复"
)
_QUESTION = re.compile(
    r"[?？]|^(what|which|where|who|why|how|(do|did|can|could|would|are) you|(should|shall) i|is (it|this|that))\b"
    r"|^(please )?tell me\b"
)
# Questions that only hand the turn back.
_GO_ON = re.compile(
    r"\b(anything|something|what) (else|more|further)\b|\bnext\W*$|\bnext (step|request|task)\b|\bwhat now\b"
    r"|\b(that|this) (be )?(all|everything|ok|okay|fine|alright|work)\b|\bsounds? good\b|\bany (other|more)\b"
    r"|\b(can|may) i (help|assist|do for)\b|\b(go on|continue|proceed)\b|^(ok|okay|and|then|done|more)\W*$"
    r"|\bwhat would you like( to (order|do))?\W*$|\bis that it\b"
)
_FACTS = (
    (re.compile(r"\b(id|user ?id|user_id|user ?name)\b"), re.compile(r"\buser ID is [\w-]+", re.IGNORECASE)),
    (re.compile(r"\b(the|today.?s|what) (date|day)\b(?! of)"), re.compile(r"\b[Tt]oday is [^.]*\d")),
)


def turn_after(messages: Sequence[DialogueLine]) -> int:
    """Return the turn that follows these messages, counted from 0 as in a run's file."""
    return sum(isinstance(message, AgentLine) for message in messages)


class Scripted:
    """This customer says one step of a script in each turn."""

    def __init__(self, steps: Sequence[str]) -> None:
        self._steps = steps

    def speak(self, messages: Sequence[DialogueLine]) -> ScriptedLine:
        own = [message for message in messages if isinstance(message, CustomerLine)]
        counts = [line.steps if isinstance(line, ScriptedLine) else len(self._steps) for line in own]
        said = counts[-1] if counts else 0
        aside = self._aside(messages[-1].text or "", counts) if counts else ""
        # Steps that the turns to come could not hold are said now, so that the limit cuts none off.
        due = len(self._steps) - (MAX_TURNS - len(counts) - 1)
        reached = min(len(self._steps), max(said if aside else said + 1, due))
        parts = [aside, *self._steps[said:reached]]
        if said < reached == len(self._steps):
            parts.append(THAT_IS_ALL)
        text = "\n\n".join(filter(None, parts)) or NOTHING_MORE
        return ScriptedLine(turn_after(messages), text, steps=reached, all=reached == len(self._steps))

    def _aside(self, message: str, counts: Sequence[int]) -> str:
        """Return what is said instead of the next step, if anything. Only the message's form decides it."""
        message = message.casefold().strip()
        said = counts[-1]
        sentences = re.split(r"(?<=[.!?])\s+", message)
        questions = [each for each in sentences if _QUESTION.search(each) and not _GO_ON.search(each)]
        repeat = _REPEAT.search(message)
        asked = message if repeat else " ".join(questions)
        for question, fact in _FACTS:
            if question.search(asked) and (found := fact.search(" ".join(self._steps[:said]))):
                return f"As I said, {'my ' if 'ID' in found[0] else ''}{found[0]}."
        if repeat:
            start = max((count for count in counts if count < said), default=0)
            return "\n\n".join(self._steps[start:said])
        return DONT_KNOW if questions else ""
