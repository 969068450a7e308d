"""This module takes what was typed out of an episode, and leaves its verdict as it is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from egolink_desktop.metrics.tasks import Verdict
from egolink_desktop.model.events import AgentLine, Event, ToolCall, TurnCount
from egolink_desktop.model.work import Episode
from egolink_desktop.scoring.judging import Judge

_TYPED = "(typed)"


def _words(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        for pair in value.items():
            yield from _words(pair)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _words(each)
    elif isinstance(value, str):
        yield value.strip().casefold()


def _without(value: Any, is_known: Callable[[str], bool]) -> Any:
    if isinstance(value, Mapping):
        return {name: _without(each, is_known) for name, each in value.items()}
    if isinstance(value, list):
        return [_without(each, is_known) for each in value]
    return _TYPED if isinstance(value, str) and not is_known(value.strip().casefold()) else value


def _without_texts(events: Sequence[Event]) -> Iterator[Event]:
    for event in events:
        match event:
            case AgentLine():
                yield AgentLine(event.turn, seconds=event.seconds)
            case ToolCall():
                yield ToolCall(event.turn, event.tool, event.parameters, seconds=event.seconds)
            case TurnCount():
                yield TurnCount(event.count, seconds=event.seconds)


class Scrubber:
    """A scrubber takes the text out of messages and the results out of calls, which keep words of the kit or key."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._known = {name: {"", *_words(each)} for name, each in judge.kit.databases.items()}

    def __call__(self, task: str, events: Sequence[Event]) -> list[Event]:
        kept = list(_without_texts(events))
        if not kept or task not in self._judge.tasks:
            return []
        own = set(_words([each.parameters for each in self._judge.task_key(task).calls]))
        known = self._known[self._judge.tasks[task].database]
        changes = {
            place: replace(each, parameters=plain)
            for place, each in enumerate(kept)
            if isinstance(each, ToolCall)
            and (plain := _without(each.parameters, lambda word: word in own or word in known))
            != each.parameters
        }
        verdict = self._verdict(task, kept) if changes else None
        # All at once nearly always does; otherwise some words, such as a part of a product's name, must stay.
        for places in (list(changes), *([place] for place in changes)):
            trial = [changes[place] if place in places else each for place, each in enumerate(kept)]
            if trial != kept and self._verdict(task, trial) == verdict:
                kept = trial
        return kept

    def _verdict(self, task: str, events: Sequence[Event]) -> Verdict | None:
        judged = self._judge.episode(Episode(task, "", tuple(events), 0))
        return judged.verdict if judged else None
