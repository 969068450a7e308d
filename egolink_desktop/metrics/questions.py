"""This module says whether an answer to a multiple-choice question is right, and which groups it counts in."""

from collections.abc import Mapping

from egolink_desktop.model.benchmarks import DIMENSION, Benchmark
from egolink_desktop.model.items import QUESTION_ID, Question, choice_text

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
    """Return a Track 1 type's default dimension: emotion, causality, intent, summarization or other."""
    kind = question_type.lower()
    return next((name for word, name in _DIMENSION_WORDS.items() if word in kind), "other")


def is_right(benchmark: Benchmark, choice: str | None, key: str) -> bool:
    """Return whether the choice with this name is the key or, where answers are judged by text, reads the same."""
    return choice == key or (
        benchmark.judged_by_text and bool(choice) and choice_text(choice or "") == choice_text(key)
    )


def groups_of(benchmark: Benchmark, question: Question, dimensions: Mapping[str, str]) -> dict[str, str]:
    """Return the question's group in each grouping. `dimensions` overrides `dimension_of` by type."""
    groups = {name: value for name, value in question.facts.items() if name != QUESTION_ID}
    if not benchmark.has_dimensions:
        return groups
    kind = groups.get("type", "")
    return {DIMENSION: dimensions.get(kind) or dimension_of(kind)} | groups
