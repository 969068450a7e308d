"""This module tells entries of the history in full, with the rows that they replaced."""

from collections.abc import Sequence
from typing import Any

from egolink_desktop.model.errors import Message
from egolink_desktop.model.history import Entry
from egolink_desktop.report.history import Narrator, narrator_of, row_text
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import replaced_rows

_ROWS_SHOWN = 300


def entry_paragraphs(study: Study, narrator: Narrator, entry: Entry) -> list[list[Message]]:
    """Return what was done and why, its effect on the scores, its details, and the first rows that it replaced."""
    rows = replaced_rows(study, entry.id, _ROWS_SHOWN)[entry.id]
    reason = [Message("Reason: {text}", text=entry.reason)] if entry.reason else []
    return [
        [narrator.summary(entry), *reason],
        narrator.effect(entry),
        narrator.details(entry),
        [row_text(row) for row in rows],
    ]


def history_json(study: Study, entries: Sequence[Entry]) -> dict[str, Any]:
    narrator, rows = narrator_of(study), replaced_rows(study)
    return {"changes": [narrator.as_json(entry, rows[entry.id]) for entry in entries]}
