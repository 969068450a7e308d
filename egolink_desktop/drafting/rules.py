"""This module drafts two questions from a segment: when its emotion shows, and which emotion shows then."""

import math
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from egolink_desktop.drafting.choices import Candidate, with_choices
from egolink_desktop.model.drafts import WHEN, WHICH, Draft, without_origin
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.segments import CAMERA_WEARER, Segment, is_undescribed

_NEAR = 1.0  # seconds within which another emotion may be showing too, as E3's times are whole seconds
_REACH = 90  # seconds from its key within which a period may be offered
# These are the usual ways of describing someone by one of E3's emotions.
_EMOTION_WORDS = re.compile(
    r"\b(happ|smil|laugh|sadly|crying|angr|scare|frighten|afraid|disgust|surpris|shock|shyly|embarrass|sarcas)"
    "|开心|高兴|快乐|笑|伤心|悲伤|难过|哭|生气|愤怒|害怕|恐惧|厌恶|惊讶|吃惊|害羞|讽刺"
)


def _called(person: str) -> str:
    if person == CAMERA_WEARER:
        return "the ego-viewer"
    if not person.isascii():
        return f"the person described as “{person}”"
    words = re.sub(r"(?i)^(the|an?) ", "", " ".join(person.split()))
    return f"the {words[0].lower()}{words[1:]}" if words[1:2].islower() else f"the {words}"


def _period(start: float, end: float) -> str:
    return f"{start:.1f}s-{end:.1f}s"


def _is_askable(segment: Segment, length: float, emotions: Sequence[str]) -> bool:
    """Return whether a segment's person is described, in words that name no emotion."""
    person = segment.person.casefold()
    words = set(re.findall(r"\w+", person))
    if not words or is_undescribed(person) or words & set(emotions) or _EMOTION_WORDS.search(person):
        return False
    return segment.start + 0.1 <= segment.end <= length + 0.05 and segment.emotion in emotions


def _when(segment: Segment, theirs: Sequence[Segment], length: float) -> Candidate[int] | None:
    """Draft a question about when an emotion shows. Every choice is one second, so the key does not stand out."""
    second = math.floor((segment.start + segment.end) / 2 - 0.001)
    shared = min(segment.end, second + 1) - max(segment.start, second)
    if second + 1 > length or shared < 0.5:
        return None
    same = [each for each in theirs if each.emotion == segment.emotion]
    offered = range(max(0, second - _REACH), min(math.floor(length), second + _REACH))
    wrong = (at for at in offered if not any(each.start < at + 1 and at < each.end for each in same))
    return Candidate(second, frozenset(wrong))


def _which(segment: Segment, theirs: Sequence[Segment], emotions: Sequence[str]) -> Candidate[str]:
    near = (each for each in theirs if each.start < segment.end + _NEAR and segment.start < each.end + _NEAR)
    return Candidate(segment.emotion, frozenset(emotions) - {each.emotion for each in near})


def drafts_from(
    sources: Sequence[Draft],
    lengths: Mapping[str, float],
    emotions: Sequence[str],
    seed: int,
    progress: Progress = unwatched,
) -> list[Draft]:
    """Draft questions from segments. `sources` must be all the segments that their clips have."""

    def whose(segment: Segment) -> tuple[str, str]:
        return segment.clip, _called(segment.person or "?").casefold()

    by_person = grouped((each.segment for each in sources), whose)
    whens, whiches = {}, {}
    # The order of their ids mixes videos and is the same every time.
    for _, source in sorted({without_origin(each.stem): each for each in sources}.items()):
        segment = source.segment
        if _is_askable(segment, lengths[segment.clip], emotions):
            whiches[_which(segment, by_person[whose(segment)], emotions)] = source
            if candidate := _when(segment, by_person[whose(segment)], lengths[segment.clip]):
                whens[candidate] = source
    chance, drafts = random.Random(seed), []
    for when, seconds in with_choices(list(whens), chance, progress).items():
        source = whens[when]
        person, emotion = _called(source.segment.person), source.segment.emotion
        text = f"During which of these periods is {person} most clearly {emotion}?"
        periods = tuple(_period(each, each + 1) for each in seconds)
        drafts.append(replace(source, kind=WHEN, text=text, choices=periods, key=seconds.index(when.key)))
    for which, names in with_choices(list(whiches), chance, progress).items():
        source = whiches[which]
        person, period = _called(source.segment.person), _period(source.segment.start, source.segment.end)
        text = f"Which emotion does {person} show during {period}?"
        shown = tuple(each.capitalize() for each in names)
        drafts.append(replace(source, kind=WHICH, text=text, choices=shown, key=names.index(which.key)))
    return drafts
