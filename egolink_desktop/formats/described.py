"""This module reads any multiple-choice benchmark's questions, by their usual field names or by a description."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from egolink_desktop.formats import cells
from egolink_desktop.formats.choices import INDEX, read_choice
from egolink_desktop.formats.fields import (
    Unclear,
    choice_columns,
    filled,
    matched_fields,
    usual_columns,
    usual_groupings,
)
from egolink_desktop.formats.questions import Entry, question_bundle, read_choices, without_letters
from egolink_desktop.formats.settings_files import checked, read_toml
from egolink_desktop.formats.tables import Row, Table, column_name
from egolink_desktop.formats.videos import is_video, relative_path
from egolink_desktop.model.benchmarks import BUILT_IN, Description, Grouping, KeyKind
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import UserError, found_at
from egolink_desktop.model.items import LETTERS, Question

_NAME = re.compile(r"\w[\w .+-]{0,39}")


def description_called(asked: str, known: Sequence[Description] = ()) -> Description | None:
    """Return the benchmark that a TOML file, a known name or a new name means. A built-in one gives None."""
    if asked.lower().endswith(".toml"):
        fields = {"name": Path(asked).stem} | read_toml(Path(asked))
        with found_at(asked):
            return well_named(checked(Description, fields))
    if asked.casefold() in BUILT_IN:
        return None
    by_name = {each.name.casefold(): each for each in known}
    return by_name.get(asked.casefold()) or well_named(Description(asked))


def well_named(told: Description) -> Description:
    if not _NAME.fullmatch(told.name) or told.name.endswith((".", " ")) or told.name.casefold() in BUILT_IN:
        raise UserError(
            "a benchmark cannot be called “{name}”; use up to 40 letters, digits and hyphens, and not one of {known}",
            name=told.name,
            known=", ".join(BUILT_IN),
        )
    return told


def _choices(row: Row, field: str | tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(field, str):
        listed = [cells.text(row, column_name(column)) for column in field]
        while listed and not listed[-1]:  # this question has fewer than others
            listed.pop()
        return without_letters(read_choices(listed, ", ".join(field)))
    value = row.cells.get(column_name(field))
    if isinstance(value, str) and value.lstrip().startswith("["):  # a list, as pandas writes one in a cell
        with suppress(SyntaxError, ValueError, RecursionError):
            value = ast.literal_eval(cells.text(row, column_name(field)))
    elif isinstance(value, str):
        value = value.splitlines()
    elif isinstance(value, dict):
        named = {column_name(name): choice for name, choice in value.items()}
        marks = choice_columns(list(named))
        value = [named[mark] for mark in marks] if len(marks) == len(named) else None
    return without_letters(read_choices(value, field))


def _key_kind(answers: Sequence[tuple[str, Sequence[str]]], column: str) -> KeyKind | None:
    """Return how a column's keys are written. `answers` has each key with its question's choices."""
    if not answers:
        return None
    indexes = [int(found[1]) for key, _ in answers if (found := INDEX.fullmatch(key))]
    are_texts = all(key in choices for key, choices in answers)
    if len(indexes) == len(answers) and max(indexes) <= max(len(choices) for _, choices in answers):
        if 0 in indexes and not are_texts:
            return "index_from_0"
        raise Unclear(
            "its {column} may count the choices from 0 or from 1, or be their text. Say which, as key_is = "
            "“index_from_0”, “index_from_1” or “text” under [fields] in a description of the benchmark",
            column=column,
        )
    if all(len(key) == 1 and key in LETTERS for key, _ in answers) and not are_texts:
        return "letter"
    return None  # each is read by itself, and refused if it could be either


def _keys(
    table: Table, column: str, key_is: KeyKind | None, choices: Sequence[Sequence[str]]
) -> tuple[KeyKind | None, list[int | str | None]]:
    written = table.each(lambda row: cells.text(row, column))
    with found_at(table.path):
        key_is = key_is or _key_kind([pair for pair in zip(written, choices, strict=True) if pair[0]], column)
    keys: list[int | str | None] = []
    for row, key, own in zip(table.rows, written, choices, strict=True):
        with found_at(table.path, row.place):
            choice = own.index(key) if key_is == "text" and key in own else read_choice(key, own, key_is)
        keys.append((key or None) if choice is None else choice)
    return key_is, keys


def _group(row: Row, grouping: str | Grouping) -> str:
    grouping = Grouping(grouping) if isinstance(grouping, str) else grouping
    value = cells.text(row, column_name(grouping.column))
    if not (grouping.by_prefix and value):
        return value
    if (prefix := max(filter(value.startswith, grouping.by_prefix), key=len, default=None)) is None:
        raise UserError(
            "{column} is “{value}”, which begins with none of {known}",
            column=grouping.column,
            value=value,
            known=", ".join(grouping.by_prefix),
        )
    return grouping.by_prefix[prefix]


def _clip(name: str, written: str) -> Clip:
    """Return a clip whose id begins with the benchmark's name, since two benchmarks may each have a 1.mp4."""
    path = PurePosixPath(relative_path(written))
    stem = path.with_suffix("") if is_video(path) else path
    return Clip(f"{name}/{stem}", f"{name}/{stem}", str(path) if is_video(path) else f"{path}.mp4")


def read_described(table: Table, told: Description) -> Bundle:
    """Read the questions. The bundle also holds the completed description, by which runs are read later."""
    fields = matched_fields(table, told.fields)
    named = [each for each in (told.stratify_by, *(warning.grouping for warning in told.warnings)) if each]
    found = usual_groupings(table, fields) | {each: each for each in named if table.has(each)}
    groupings = found if told.groupings is None else told.groupings
    columns = (each if isinstance(each, str) else each.column for each in groupings.values())
    table.require(*map(column_name, columns))
    if unknown := [name for name in named if name not in groupings]:
        raise UserError(
            "{name} is not one of the groupings: {known}", name=unknown[0], known=", ".join(groupings)
        ).at(table.path)
    choices = table.each(lambda row: _choices(row, fields.choices))
    key_is, keys = _keys(table, column_name(fields.key), fields.key_is, choices)
    for other in () if told.fields.key else usual_columns(table, "key")[1:]:
        if _keys(table, other, None, choices)[1] != keys:
            raise Unclear(
                "{one} and {other} give different keys. Say which is right, as “key” "
                "under [fields] in a description of the benchmark",
                one=fields.key,
                other=other,
            ).at(table.path)
    positions = {id(row): position for position, row in enumerate(table.rows)}

    def entry(row: Row) -> Entry:
        at = positions[id(row)]
        clip = _clip(told.name, filled(fields.clip, row, at))
        facts = {name: group for name, grouping in groupings.items() if (group := _group(row, grouping))}
        text = cells.text(row, column_name(fields.question), required=True)
        question = Question(told.name, filled(fields.id, row, at), clip.id, text, choices[at], facts)
        return clip, question, keys[at]

    bundle = question_bundle(table, entry)
    stratify_by = told.stratify_by or next(iter(groupings), "")
    fields = replace(told.fields, key_is=key_is)
    bundle.described.append(replace(told, fields=fields, groupings=groupings, stratify_by=stratify_by))
    return bundle
