"""Multiple-choice questions: whether an answer is right, and the groups that it counts in."""

from collections.abc import Mapping

from egolink_desktop.metrics._interval import Observation
from egolink_desktop.model.items import QUESTION_ID, TRACK1, Question

DIMENSIONS = ("emotion", "causality", "intent", "summarization", "other")
# The first word found decides: "emotional_causal_reasoning" is about causes.
_DIMENSION_WORDS = {
    "intent": "intent",
    "causal": "causality",
    "summar": "summarization",
    "emotion": "emotion",
    "expression": "emotion",
}


def dimension_of(question_type: str) -> str:
    """The default Track 1 dimension of a `question_type`: emotion, causality, intent, summarization or other."""
    return next((name for word, name in _DIMENSION_WORDS.items() if word in question_type.lower()), "other")


def observe_answer(
    question: Question, key: int, choice: int | None, source: str, subject: str, dimensions: Mapping[str, str]
) -> Observation:
    """Judges one answer. No choice is a wrong one. `dimensions` overrides `dimension_of` by type."""
    groups = {name: value for name, value in question.facts.items() if name != QUESTION_ID}
    success = choice == key
    if question.benchmark == TRACK1:
        # Track 1's key is a text, so a second choice with the same text is right too.
        success = choice is not None and question.choices[choice] == question.choices[key]
        kind = groups.get("type", "")
        groups = {"dimension": dimensions.get(kind) or dimension_of(kind)} | groups
    return Observation(question.id, success, source, subject, groups)
