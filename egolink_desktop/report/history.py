"""The study's history as text and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from egolink_desktop.model.benchmarks import Benchmarks
from egolink_desktop.model.errors import Message
from egolink_desktop.model.names import condition_name, name_of
from egolink_desktop.report.results import percent
from egolink_desktop.study.history import Entry, Headline, Move, RowChange

# The migration to format 2 writes this entry. It stands here so that it is translated.
UPGRADED = Message("Upgraded from format 1, which recorded no imports, merges, withdrawals or terms.")


def _side(headline: Headline | None) -> Message:
    return (
        Message("{score} of {n}", score=percent(headline.score), n=headline.n)
        if headline
        else Message("nothing")
    )


def move_text(move: Move, benchmarks: Benchmarks) -> Message:
    return Message(
        "{benchmark}, {condition}, {who}: {before} → {after}",
        benchmark=benchmarks[move.benchmark].title,
        condition=condition_name(benchmarks[move.benchmark], move.condition),
        who=name_of(move.who),
        before=_side(move.before),
        after=_side(move.after),
    )


def effect_of(entry: Entry, benchmarks: Benchmarks) -> list[Message]:
    if entry.moves is None:
        return (
            [Message("Its effect on the scores is unknown.")]
            if entry.is_late and entry.kind != "migration"
            else []
        )
    return [move_text(move, benchmarks) for move in entry.moves] or [Message("No overall score moved.")]


def entry_json(entry: Entry, rows: Sequence[RowChange]) -> dict[str, Any]:
    return {
        "at": entry.at,
        "kind": entry.kind,
        "summary": str(entry.summary),
        "reason": entry.reason,
        "details": list(map(str, entry.details)),
        "after_first_response": entry.is_late,
        "scores": None if entry.moves is None else list(map(asdict, entry.moves)),
        "replaced": [{"kind": each.kind, "key": each.key, "old": each.old, "new": each.new} for each in rows],
    }
