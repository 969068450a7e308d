"""People's responses and episodes as tidy tables."""

from collections import Counter
from itertools import pairwise

from egolink_desktop.formats.writing import Sheet
from egolink_desktop.model.items import LETTERS
from egolink_desktop.model.progress import Progress
from egolink_desktop.operations.scoring import counted, judge_of, judged_attempts
from egolink_desktop.study import attempts
from egolink_desktop.study.file import Study

_RESPONSE_COLUMNS = (
    *("subject", "benchmark", "id", "condition", "kind", "outcome", "answer", "answer_text", "order_shown"),
    *("success", "counted", "seconds", "changes", "plays", "seeks", "turns", "calls"),
    *("tool_success", "state_success", "started", "finished", "attempt"),
)


def response_sheet(study: Study, progress: Progress) -> Sheet:
    """One row for each finished response or episode. Letters are in the benchmark's own order."""
    judge = judge_of(study)
    judged = judged_attempts(study, judge, progress)
    in_baseline = {each.attempt.id for each in counted(judged)}
    events = attempts.all_events(study)
    rows = []
    for each in judged:
        attempt, given, own = each.attempt, each.attempt.assignment, events[each.attempt.id]
        acts = Counter(event.kind for event in own)
        picks = [event.data["choice"] for event in own if event.kind == "pick"]
        cells = vars(attempt) | vars(given)
        cells |= {
            "id": given.item,
            "attempt": attempt.id,
            "order_shown": "".join(LETTERS[position] for position in attempt.order),
            "success": int(each.observation.success) if each.observation else None,
            "counted": int(attempt.id in in_baseline),
            "changes": sum(before != after for before, after in pairwise(picks)),
            "plays": acts["play"],
            "seeks": acts["seek"],
        }
        if attempt.choice is not None:
            choices = judge.questions[given.benchmark, given.item].choices
            cells |= {"answer": LETTERS[attempt.choice], "answer_text": choices[attempt.choice]}
        if each.episode:
            verdict = each.episode.verdict
            cells |= {"turns": each.episode.episode.turns, "calls": acts["call"]}
            cells |= {"tool_success": int(verdict.tool_success), "state_success": int(verdict.state_success)}
        rows.append([cells.get(column) for column in _RESPONSE_COLUMNS])
    return Sheet("responses", _RESPONSE_COLUMNS, rows)
