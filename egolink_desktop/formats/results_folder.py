"""This module lays out episodes as the official Track 2 evaluator reads them."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from egolink_desktop.formats.episodes import PlayedEpisode
from egolink_desktop.model.events import AgentLine, DialogueLine, ToolCall
from egolink_desktop.model.items import Task


def _message(line: DialogueLine) -> dict[str, Any]:
    role = "agent" if isinstance(line, AgentLine) else "user"
    return {"role": role, "turn": line.turn, "content": line.text or ""}


def _batch(turn: int, events: Sequence[ToolCall]) -> dict[str, Any]:
    calls = [{"tool_name": event.tool, "parameters": event.parameters} for event in events]
    results = [
        {"role": "tool", **call, "content": json.dumps(event.result or {}, ensure_ascii=False)}
        for call, event in zip(calls, events, strict=True)
    ]
    return {"turn": turn, "calls": calls, "results": results}


def _record(played: PlayedEpisode | None) -> dict[str, Any]:
    if played is None:
        return {"dialogue": [], "tool_calls": None, "rounds_count": 0, "tool_calls_count": 0}
    episode = played.episode
    calls = [event for event in episode.events if isinstance(event, ToolCall)]
    whose = {"subject": played.subject, "customer": episode.condition, "counted": played.is_counted}
    return {
        **(whose if played.subject else {}),
        "dialogue": [_message(event) for event in episode.events if isinstance(event, DialogueLine)],
        "tool_calls": [_batch(turn, list(own)) for turn, own in groupby(calls, lambda e: e.turn)],
        "rounds_count": episode.turns,
        "tool_calls_count": len(calls),
        "execution_time_seconds": max((event.seconds for event in episode.events), default=0),
    }


def scenario_records(tasks: Sequence[Task], episodes: Mapping[str, PlayedEpisode]) -> list[dict[str, Any]]:
    """Return a record for every task. The evaluator pairs by position, so one not given has null calls."""
    in_order = sorted(tasks, key=lambda task: task.number)
    return [{"task_id": task.number, **_record(episodes.get(task.id))} for task in in_order]
