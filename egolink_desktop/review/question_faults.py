"""This module finds what is wrong with a question as it is written."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import LETTERS, ItemId, Question, QuestionKey, choice_text, is_usable
from egolink_desktop.model.problems import Problem

_SECONDS = re.compile(r"(?<![0-9A-Za-z.,:])(\d+(?:\.\d+)?)[ -]?(?:(?:s|secs?|seconds?)(?![A-Za-z])|秒)")
_UNDER_A_MINUTE = re.compile(r"(?<![\d:])00?:([0-5]\d(?:\.\d+)?)(?![\d:])")  # 7:30 may be a time of day
_DECADE = re.compile(r"\b(?:(?:his|her|their|my|early|mid|late)[ -][1-9]0s|(?:19|20)\d0s)\b")
# EgoCross names a whole frame list by the stretch of video that it was thinned from.
_WHOLE_LIST = re.compile(r"segment from 0(?:\.0+)?s to [\d.]+s")


def _latest_time(question: Question, clip: Clip) -> float:
    asked = _WHOLE_LIST.sub("", question.text) if clip.rate else question.text
    text = _DECADE.sub("", "\n".join((asked, *question.choices)))
    return max(map(float, _SECONDS.findall(text) + _UNDER_A_MINUTE.findall(text)), default=0.0)


def _identical_choices(question: Question) -> Iterator[Problem]:
    first: dict[str, str] = {}
    for letter, choice in zip(LETTERS, question.choices, strict=False):
        if (earlier := first.setdefault(" ".join(choice.casefold().split()), letter)) != letter:
            message = Message(
                "Choices {first} and {second} are both “{text}”.", first=earlier, second=letter, text=choice
            )
            yield Problem("choices_identical", question.id, message, question.benchmark)


def question_problems(
    questions: Sequence[Question],
    keys: Mapping[ItemId, QuestionKey],
    clips: Mapping[str, Clip],
    lengths: Mapping[str, float],
) -> Iterator[Problem]:
    """Yield what is wrong with questions. `lengths` has the videos that could be opened."""
    first: dict[object, str] = {}
    for question in questions:
        if (earlier := first.setdefault(question.wording, question.id)) != question.id:
            yield Problem(
                "question_repeated",
                question.id,
                Message("It repeats question {id}.", id=earlier),
                question.benchmark,
            )
        yield from _identical_choices(question)
        if (key := keys.get(question.item)) and not is_usable(key):
            message = Message("The answer “{key}” is none of the choices.", key=choice_text(key))
            yield Problem("key_not_a_choice", question.id, message, question.benchmark)
        clip = clips[question.clip]
        length = len(clip.frames) / clip.rate if clip.rate else lengths.get(clip.id)
        # Questions round to whole seconds.
        if length is not None and (time := _latest_time(question, clip)) > math.ceil(round(length, 3)):
            message = Message(
                "It names {time:g} s, after the clip’s end at {length:g} s.", time=time, length=length
            )
            yield Problem("time_past_end", question.id, message, question.benchmark)
