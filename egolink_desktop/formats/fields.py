"""This module matches a table's columns to the parts of a question. What is unclear is asked, not guessed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from egolink_desktop.formats import cells
from egolink_desktop.formats.tables import Row, Table, column_name
from egolink_desktop.model.benchmarks import ROW_NUMBER, Fields, Grouping
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import LETTERS

USUAL_NAMES = {
    "id": ("id", "question_id", "q_uid", "uid", "index"),
    "clip": ("video", "video_path", "path", "video_name", "video_id", "videoid"),
    "question": ("question", "question_text"),
    "choices": ("choices", "options", "candidates"),
    "key": ("answer", "correct_answer", "correct_choice", "answer_idx", "answer_index", "gt"),
}
# A run's column is known by its name: one that holds a model's choice, or else its whole reply.
_PREDICTION = re.compile(
    r"(model_|final_)?pred(ict(ed|ions?)?|s)?(_(answer|option|choice|letter|label))?|model_(answer|choice)"
)
_REPLY = re.compile(r"(model_|raw_|llm_)?(response|output|reply|generation|completion)(_text)?")
# Groups are published with the scores, so any other column becomes one only if a description names it.
_USUAL_GROUPINGS = (
    *("type", "task", "task_type", "question_type", "domain", "dimension", "dim"),
    *("category", "sub_category", "subcategory", "difficulty"),
)
_CHOICE_COLUMN = re.compile(r"(a|option_?|choice_?)?(\d{1,2}|[a-z])")
_LONGEST_GROUP = 60
_SLOT = re.compile(r"\{([^{}]+)\}")


class Unclear(UserError):
    """The organizer resolves this error by saying which column holds something, or how it is written."""


def columns_in(field: str) -> list[str]:
    """Return the columns that a field uses. It is a column's name, or a template such as "{video}_{qid}"."""
    return [] if field in ("", ROW_NUMBER) else list(map(column_name, _SLOT.findall(field) or [field]))


def filled(field: str, row: Row, position: int) -> str:
    if field == ROW_NUMBER:
        return str(position)
    if not _SLOT.search(field):
        return cells.identifier(row, column_name(field))
    return _SLOT.sub(lambda slot: cells.identifier(row, column_name(slot[1])), field)


def choice_columns(columns: Sequence[str]) -> tuple[str, ...]:
    """Return the longest run of columns such as A, B, C or a0, a1, a2."""
    families: dict[str, dict[str, str]] = defaultdict(dict)
    for found in filter(None, map(_CHOICE_COLUMN.fullmatch, columns)):
        families[found[1] or ""][found[2]] = found[0]
    runs = (
        tuple(family[mark] for mark in takewhile(family.__contains__, marks))
        for family in families.values()
        for marks in (LETTERS.lower(), map(str, range(99)), map(str, range(1, 99)))
    )
    longest = max(runs, key=len, default=())
    return longest if len(longest) > 1 else ()


def usual_columns(table: Table, part: str) -> list[str]:
    return [name for name in USUAL_NAMES[part] if table.has(name)]


def prediction_columns(table: Table) -> list[str]:
    """Return the columns that may hold a model's answers, the surest first."""
    return [name for kind in (_PREDICTION, _REPLY) for name in table.columns if kind.fullmatch(name)]


def is_whole_reply(column: str) -> bool:
    return bool(_REPLY.fullmatch(column))


def usual_fields(table: Table) -> Fields:
    """Return the fields that the table has under their usual names. The others are left empty."""
    first = {part: next(iter(usual_columns(table, part)), "") for part in USUAL_NAMES}
    choices = first["choices"] or choice_columns(table.columns)
    return Fields(first["id"], first["clip"], first["question"], choices, first["key"])


def matched_fields(table: Table, told: Fields) -> Fields:
    """Return `told`, with the usual columns for whatever it leaves out."""
    fields = replace(usual_fields(table), **{part: value for part, value in vars(told).items() if value})
    for part in ("id", "clip", "question", "choices"):
        if not getattr(fields, part):
            raise Unclear(
                "no field has a usual name for the {part} ({usual}); it has {found}. Say which it is, as “{part}” "
                "under [fields] in a description of the benchmark",
                part=part,
                usual=", ".join(USUAL_NAMES[part]),
                found=table.listed_columns,
            ).at(table.path)
    table.require(*used_columns(fields))
    return fields


def used_columns(fields: Fields) -> list[str]:
    choices = [fields.choices] if isinstance(fields.choices, str) else fields.choices
    parts = (fields.id, fields.clip, fields.question, *choices, fields.key)
    return [column for part in parts for column in columns_in(part)]


def usual_groupings(table: Table, fields: Fields) -> dict[str, str | Grouping]:
    """Return the columns that have a grouping's usual name and hold short words."""
    found: dict[str, str | Grouping] = {}
    unused = set(_USUAL_GROUPINGS) - set(used_columns(fields))
    for column in (name for name in table.columns if name in unused):
        values = [value for row in table.rows if (value := row.cells.get(column)) not in (None, "")]
        if values and all(isinstance(each, str) and len(each) <= _LONGEST_GROUP for each in values):
            found[column] = column
    return found
