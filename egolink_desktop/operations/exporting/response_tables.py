"""People's responses and episodes as tidy tables."""

import json
from collections import Counter
from itertools import pairwise

from egolink_desktop.formats.e3 import STAMP_COLUMN
from egolink_desktop.formats.writing import Sheet
from egolink_desktop.model.attention import attention_question
from egolink_desktop.model.items import LETTERS
from egolink_desktop.model.progress import Progress
from egolink_desktop.operations.scoring.scorer import Scorer
from egolink_desktop.report.results import HUMANS, SIMULATED
from egolink_desktop.study import attempts
from egolink_desktop.study.file import Study
from egolink_desktop.study.stamps import stamp_at, with_choice
from egolink_desktop.study.waves import all_waves, wave_ids

_RESPONSE_COLUMNS = (
    *("subject", "benchmark", "id", "condition", "kind", "outcome", "answer", "answer_text", "order_shown"),
    *("success", "counted", "seconds", "changes", "plays", "seeks", "turns", "calls"),
    *("tool_success", "state_success", "started", "finished", "attempt"),
    *("confidence", "flag", "station", "exclusion", "who", "wave", "protocol", STAMP_COLUMN, "source"),
)
_EVENT_FIELDS = ("time", "choice", "turn", "text", "tool")


def response_sheet(study: Study, progress: Progress) -> Sheet:
    """One row for each finished response or episode. Letters are in the benchmark's own order."""
    scorer = Scorer.of(study, progress, models=False)
    in_baseline = {each.attempt.id for each in scorer.counted}
    events = attempts.all_events(study)
    rows, waves = [], {wave.id: wave.name for wave in all_waves(study)}
    wave_of = {subject: waves.get(wave) for subject, wave in wave_ids(study).items()}
    stamp = stamp_at(
        study,
        max((each.attempt.started for each in scorer.judged if each.attempt.seconds is None), default=""),
    )
    for each in scorer.judged:
        attempt, given, own = each.attempt, each.attempt.assignment, events[each.attempt.id]
        acts = Counter(event.kind for event in own)
        picks = [event.data["choice"] for event in own if event.kind == "pick"]
        cells = attempt._asdict() | given._asdict()
        cells |= {
            "id": given.item,
            "attempt": attempt.id,
            "order_shown": "".join(LETTERS[position] for position in attempt.order),
            "success": int(each.observation.success) if each.observation else None,
            "counted": int(attempt.id in in_baseline),
            "changes": sum(before != after for before, after in pairwise(picks)),
            "who": SIMULATED if given.subject in scorer.simulated else HUMANS,
            "wave": wave_of.get(given.subject),
            STAMP_COLUMN: with_choice(stamp, attempt.choice),
            "plays": acts["play"],
            "seeks": acts["seek"],
            "exclusion": " ".join(
                [*scorer.standings[given.subject].broken, *["pilot"] * (given.subject in scorer.pilots)]
            ),
        }
        if each.observation:
            cells["source"] = each.observation.source
        if attempt.choice is not None:
            is_check = given.kind == "attention"
            choices = (attention_question(given) if is_check else scorer.judge.questions[each.item]).choices
            cells |= {"answer": LETTERS[attempt.choice], "answer_text": choices[attempt.choice]}
        if each.episode:
            verdict = each.episode.verdict
            cells |= {"turns": each.episode.episode.turns, "calls": acts["call"]}
            cells |= {"tool_success": int(verdict.tool_success), "state_success": int(verdict.state_success)}
        rows.append([cells.get(column) for column in _RESPONSE_COLUMNS])
    return Sheet("responses", _RESPONSE_COLUMNS, rows)


def event_sheet(study: Study) -> Sheet:
    """One row for each event, of unfinished items too. Common fields get columns; the rest stay JSON."""
    rows = []
    for *where, stored in attempts.event_rows(study):
        data = json.loads(stored)
        if isinstance(data.get("choice"), int):
            data["choice"] = LETTERS[data["choice"]]
        own = [data.pop(field, None) for field in _EVENT_FIELDS]
        rows.append([*where, *own, json.dumps(data, ensure_ascii=False) if data else None])
    return Sheet("events", (*attempts.EVENT_COLUMNS[:-1], *_EVENT_FIELDS, "data"), rows)
