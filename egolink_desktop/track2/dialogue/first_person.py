"""This module turns an instruction, which is written to the customer, into what the customer says."""

import re

_AGENT = r"the (?:AI (?:service )?(?:agent(?: system)?|assistant)|(?:service )?agent)\b"
_ASK = r"(?:ask|instruct|tell|request|require|guide|consult|direct)"
_LEAD = r"(?:please )?(?:I (?:need to |then |also )?)?(?:please )?"
_HOW = r"((?:first|directly|immediately|also) )?"
# These apply in order, after _SPEAKER. By then the customer is "I", so "you" is free for the agent.
_ADDRESSING = [
    (rf"{_AGENT} to first have {_AGENT}", "the agent to first"),
    (
        rf"\binform {_AGENT} that (all subsequent .*?),? and I (?:won.t|will not) need to reiterate it",
        r"\1, and I won’t repeat its name",
    ),
    (rf"\b(I (?:\w+ )?(?:need|want|would like)) {_AGENT}", r"\1 you"),
    (rf"\b{_LEAD}{_HOW}{_ASK} (?:{_AGENT}|it) to\b", r"please \1"),
    (rf"\b{_LEAD}{_HOW}(?:have|let) {_AGENT}", r"please \1"),
    (r"\bhave it (?=select|find|analyze|calculate|query|identify|list)", ""),
    (rf"\b{_LEAD}(?:inform|instruct|tell) {_AGENT}(?: that|:)", "please note that"),
    (rf"\b{_LEAD}{_HOW}ask {_AGENT}", r"please \1tell me"),
    (
        rf"\b(?:I )?show {_AGENT}([^.]*?),? and (?:please +)?(?=infer|identify|determine)",
        r"I am showing you\1. Please ",
    ),
    (rf"\b(?:I )?show {_AGENT}", "I am showing you"),
    (rf"\bconsult with {_AGENT} on", "advise me on"),
    (rf"{_AGENT} should\b", "please"),
    (rf"{_AGENT} (determine|find)s\b", r"you \1"),
    (rf"{_AGENT}['’]s", "your"),
    (_AGENT, "you"),
    (r"\bask for\b", "I would like"),
    (r"\b(and|or) +please\b", r"\1"),
    (r"\bto +please +(?=select)", "to have you "),
    (r"\b(Please infer [^.]*, and) to\b", r"\1"),
    (r"\bplease +please\b", "please"),
]
_PREPOSITION = r"to|of|for|with|at|by|from|near|beside|behind|towards?|around|facing"
_TAKES_OBJECT = r"helps?|visits?|visiting|wants|fills?|gives?|"
_TAKES_OBJECT += r"tells?|told|asks|asked|makes?|keeps?|reminds?|invited|advised|advises"
_SPEAKER = [
    (r"\byou and (your (?:(?:best|\w+-\w+) )?[\w-]+)", r"\1 and I"),
    (r"\b(both|two) of you\b", r"\1 of us"),
    (rf"\b({_PREPOSITION}|{_TAKES_OBJECT}) you\b(?! (?:are|were|have|point|pick))", r"\1 me"),
    (r"(?<!and I )\byou((?: \w+ly| also| now)?) are\b", r"I\1 am"),
    (r"\byou were\b", "I was"),
    (r"\byou aren['’]t\b", "I am not"),
    (r"\byou['’]re\b", "I am"),
    (r"\byou\b", "I"),
    (r"\byourself\b", "myself"),
    (r"\byours\b", "mine"),
    (r"\byour\b", "my"),
    # "You are a runner and are looking for…"
    (r"^(I (?:am|have)\b(?:(?!\b(?:that|which|who|if)\b)[^.])*? (?:and|but)(?: now)?) are\b", r"\1 am"),
]
_CAPITAL_AFTER_PLEASE = re.compile(r"(?<=please )[A-Z](?=[a-z])")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_SENTENCE_END = re.compile(
    r"(?:(?<=[.?!])|(?<=[.?!][\"”)]))(?<!\b[A-Z][rt]\.)(?<!\be\.g\.)(?<!\bi\.e\.) (?=[A-Z])"
)


def sentences(text: str) -> list[str]:
    text = " ".join(text.split())
    return _SENTENCE_END.split(text) if text else []


def mentions_agent(sentence: str) -> bool:
    return re.search(_AGENT, sentence, re.IGNORECASE) is not None


def first_person(sentence: str) -> str:
    """Return the sentence as the customer says it. Quoted words are names and tags, so they are kept."""
    quoted = iter(_QUOTED.findall(sentence))
    said = _QUOTED.sub('""', sentence)
    for pattern, replacement in (*_SPEAKER, *_ADDRESSING):
        said = re.sub(pattern, replacement, said, flags=re.IGNORECASE)
    said = _CAPITAL_AFTER_PLEASE.sub(lambda found: found[0].lower(), said)
    said = _QUOTED.sub(lambda _: next(quoted), " ".join(said.split()))
    return said[:1].upper() + said[1:] if sentence[:1].isupper() else said
