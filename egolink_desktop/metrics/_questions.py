"""Multiple-choice questions: whether an answer is right, and the groups that it counts in."""

from collections.abc import Mapping

from egolink_desktop.metrics._interval import Observation
from egolink_desktop.model.benchmarks import DIMENSION, Benchmark
from egolink_desktop.model.items import QUESTION_ID, Question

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
    benchmark: Benchmark,
    question: Question,
    key: int,
    choice: int | None,
    source: str,
    subject: str,
    dimensions: Mapping[str, str],
) -> Observation:
    """Judges one answer. No choice is a wrong one."""
    success = choice == key
    if benchmark.judged_by_text and choice is not None:
        success = question.choices[choice] == question.choices[key]
    return Observation(question.id, success, source, subject, groups_of(benchmark, question, dimensions))


def groups_of(benchmark: Benchmark, question: Question, dimensions: Mapping[str, str]) -> dict[str, str]:
    """The question's group in each grouping. `dimensions` overrides `dimension_of` by type."""
    groups = {name: value for name, value in question.facts.items() if name != QUESTION_ID}
    if not benchmark.has_dimensions:
        return groups
    kind = groups.get("type", "")
    return {DIMENSION: dimensions.get(kind) or dimension_of(kind)} | groups
