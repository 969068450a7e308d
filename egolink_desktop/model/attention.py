"""This module makes attention checks, whose text says what to choose. They come from their id, and are not stored."""

import random

from egolink_desktop.model.items import Question
from egolink_desktop.model.work import Assignment

_CHOICES = ("The person is happy", "The person is sad", "The person is angry", "The person is surprised")


def attention_item(number: int, clip: str) -> str:
    """Return an attention check's id. It borrows the clip of the item before it, so that it looks like any other."""
    return f"attention/{number}/{clip}"


def attention_key(given: Assignment) -> str:
    return _CHOICES[random.Random(given.id).randrange(len(_CHOICES))]


def attention_question(given: Assignment) -> Question:
    text = f"How does the person feel? To show that you are reading, choose “{attention_key(given)}”."
    return Question(given.benchmark, given.item, given.item.split("/", 2)[2], text, _CHOICES)
