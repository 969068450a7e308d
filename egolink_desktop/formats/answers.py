"""This module reads tables of answers that were given elsewhere: a model's run, or people's responses."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, cast

from egolink_desktop.formats import cells
from egolink_desktop.formats.choices import read_choice
from egolink_desktop.formats.e3 import STAMP_COLUMN
from egolink_desktop.formats.fields import (
    USUAL_NAMES,
    columns_in,
    filled,
    is_whole_reply,
    prediction_columns,
    usual_columns,
)
from egolink_desktop.formats.limits import MAX_FIELD_LENGTH
from egolink_desktop.formats.replies import read_reply
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.formats.text import Reading
from egolink_desktop.model.benchmarks import EGOCROSS, Benchmarks, KeyKind, is_task
from egolink_desktop.model.codes import folded_code
from egolink_desktop.model.counting import REASONS
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import ItemId, Question, choice_text
from egolink_desktop.model.thinking import without_thinking
from egolink_desktop.model.work import QUESTION_CONDITIONS, Kind, Outcome

_OWN_ANSWER = " "  # where a table's own `answer` goes when a prediction takes that name
_LETTERED = re.compile(r"\(?[A-Za-z]\b.*")


class RunRow(NamedTuple):
    """This is what a run's table says of one question.

    A blank cell is a skip, and a question without a row is missing.
    """

    item_id: ItemId
    outcome: Outcome
    choice: str | None = None  # None with the outcome "done" is a reply that names no choice
    reply: str = ""


@dataclass(frozen=True)
class OutsideResponse:
    """This is one row of a table of people's responses."""

    subject: str
    question: Question
    condition: str  # empty where the table does not say, as is `kind`
    kind: Kind | Literal[""]
    written: str
    choice: str | None  # None for a blank cell, which is a skip
    outcome: Outcome
    seconds: float | None
    confidence: int | None
    # Only an export gives the fields below.
    attempt: str = ""
    is_counted: bool = True
    is_simulated: bool = False
    stamp: str = ""


def as_answers(table: Table, id_field: str = "") -> Table | None:
    """Return the table with its answers under `id` and `answer`, if it has such columns by any name.

    `id_field` is how a described benchmark makes its ids.
    """
    answer = next((name for name in (*prediction_columns(table), "answer") if table.has(name)), None)
    usual = next(iter(usual_columns(table, "id")), "")
    id_field = id_field if columns_in(id_field) and table.has(*columns_in(id_field)) else usual
    if not (answer and id_field):
        return None
    if (id_field, answer) == ("id", "answer"):
        return table

    def renamed(row: Row) -> Row:
        moved = {"answer": row.cells.get(answer), _OWN_ANSWER: row.cells.get("answer")}
        return Row(row.number, {**row.cells, "id": filled(id_field, row, 0), **moved})

    rows = table.each(renamed)
    return replace(table, columns=list(dict.fromkeys([*table.columns, "id", "answer"])), rows=rows)


class _QuestionFinder:
    """This finds the question that a row means, by its benchmark column or else by which benchmark has its id."""

    def __init__(self, table: Table, questions: Sequence[Question]) -> None:
        if table.has("question_id", "dataset"):  # the shape of an EgoCross submission
            questions = [each for each in questions if each.benchmark == EGOCROSS.name] or questions
        self._by_id = grouped(questions, lambda question: question.id.casefold())
        ids = table.each(lambda row: cells.identifier(row, "id").casefold())
        self._fits = Counter(each.benchmark for name in set(ids) for each in self._by_id.get(name, ()))
        self._is_one_benchmark = max(self._fits.values(), default=0) == len(self._by_id.keys() & set(ids))
        if not self._fits and not table.has("attempt"):
            raise UserError("none of its ids is a known question; import the questions first").at(table.path)

    def __call__(self, row: Row) -> Question | None:
        item, named = cells.identifier(row, "id"), cells.keyword(row, "benchmark")
        found = self._by_id.get(item.casefold(), [])
        found = [each for each in found if each.benchmark.casefold() == named] or found
        found = [each for each in found if each.id == item] or found
        if len({each.benchmark for each in found}) > 1:
            first, second, *_ = sorted(found, key=lambda each: -self._fits[each.benchmark])
            if not self._is_one_benchmark or self._fits[first.benchmark] == self._fits[second.benchmark]:
                raise UserError("its ids fit two benchmarks; say which in a column called benchmark")
            return first
        return found[0] if found else None


def _models_column(
    table: Table,
    find: _QuestionFinder,
    keys: Mapping[ItemId, object],
    benchmarks: Benchmarks,
    reading: Reading,
) -> str:
    """Return the column with the model's answers. `answer` holds those in some files, and the key in others."""
    paired = zip(table.rows, table.each(find), strict=True)
    keyed = [(row, question) for row, question in paired if question and question.item in keys]

    def rights(column: str) -> list[bool]:
        """Return, for each cell that names a choice, whether that is the key."""
        found = []
        for row, each in keyed:
            choice = read_choice(str(row.cells.get(column)), each.choices, benchmarks[each.benchmark].key_is)
            if choice is not None:
                found.append(each.names[choice] == keys[each.item])
        return found

    if predictions := prediction_columns(table):
        if not (is_whole_reply(predictions[0]) and any(row.cells.get(_OWN_ANSWER) for row in table.rows)):
            return "answer"
        is_key = all(rights(_OWN_ANSWER))
        used, other = (predictions[0], "answer") if is_key else ("answer", predictions[0])
        cause = Message("the model’s answers were read from “{used}”, not “{other}”", used=used, other=other)
        reading.qualify(table.path, cause)
        return "answer" if is_key else _OWN_ANSWER
    if len(own := rights("answer")) > 1 and all(own):
        for column in (name for name in table.columns if name not in ("answer", *USUAL_NAMES["id"])):
            is_lettered = all(_LETTERED.fullmatch(str(row.cells.get(column))) for row, _ in keyed)
            if is_lettered and len(other_rights := rights(column)) == len(keyed) and not all(other_rights):
                raise UserError(
                    "“answer” is the key in every row, and “{column}” holds choices too; name the "
                    "model’s column “prediction”",
                    column=column,
                ).at(table.path)
    return "answer"


def choice_in(reply: str, names: Sequence[str], key_is: KeyKind | None) -> str | None:
    """Return the name of the choice that a model's reply settles on. `names` are in the order that it saw."""
    if len(reply) > MAX_FIELD_LENGTH:  # a long reply has its verdict at the end
        reply = without_thinking(reply)[-MAX_FIELD_LENGTH:]
    place = read_reply(cells.as_text(reply, "answer"), list(map(choice_text, names)), key_is)
    return None if place is None else names[place]


def read_run(
    table: Table,
    questions: Sequence[Question],
    keys: Mapping[ItemId, object],
    benchmarks: Benchmarks,
    reading: Reading,
) -> list[RunRow]:
    """Return an answer for every question of the table's benchmarks, including those that it lacks."""
    questions = [question for question in questions if not question.is_support]
    find, given, unknown = _QuestionFinder(table, questions), dict[ItemId, RunRow](), []
    column = _models_column(table, find, keys, benchmarks, reading)

    def read(row: Row) -> None:
        if (question := find(row)) is None:
            unknown.append(cells.identifier(row, "id"))
            return
        value = row.cells.get(column)
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        value = "…" if isinstance(value, list | dict) else value
        reply = value if isinstance(value, str) else cells.as_text(value, "answer")
        choice = choice_in(reply, question.names, benchmarks[question.benchmark].key_is)
        answer = RunRow(question.item, "done" if reply.strip() else "skipped", choice, reply)
        if given.setdefault(question.item, answer)[:3] != answer[:3]:
            raise UserError("{id} has a different answer above", id=question.id)

    table.each(read)
    if unknown:
        reading.warnings += cells.mangled_ids(table.path, unknown)
        cause = Message("rows left out because their id is not a known question: {count}", count=len(unknown))
        reading.qualify(table.path, cause, example=unknown[0])
    taken = {benchmark for benchmark, _ in given}
    asked = (each.item for each in questions if each.benchmark in taken)
    return [given.get(item) or RunRow(item, "missing") for item in asked]


def _condition(row: Row) -> str:
    written = cells.keyword(row, "condition")
    condition = "_".join(re.findall(r"[^\W_]+", re.sub("[&+]", " and ", written)))
    if condition and condition not in QUESTION_CONDITIONS:
        known = ", ".join(QUESTION_CONDITIONS)
        raise UserError("the condition “{value}” is not one of {known}", value=written, known=known)
    return condition


def _response(
    row: Row, question: Question, key_is: KeyKind | None, is_known: bool, decimal_commas: bool
) -> OutsideResponse:
    written, attempt = cells.text(row, "answer"), cells.text(row, "attempt")
    choice = read_choice(written, question.choices, "letter" if attempt else key_is)
    if written and choice is None:
        raise UserError("“{answer}” is neither the letter nor the text of a choice", answer=written)
    text = cells.text(row, "answer_text")
    is_other_choice = choice is not None and text in question.choices and text != question.choices[choice]
    if is_other_choice and attempt and not is_known:
        raise UserError(
            "{id} has the answer {answer}, but “{text}” is another choice here",
            id=question.id,
            answer=written,
            text=text,
        )
    kind = cells.keyword(row, "kind")
    if kind not in ("", "scored", "practice"):
        raise UserError("kind is “{value}”, not scored, practice or attention", value=kind)
    # A row that was not counted only for want of a key counts where there is one.
    is_keyless = cells.text(row, "not_counted") in ("", str(REASONS["no_key"]))
    was_left_out = cells.whole_number(row, "counted", 0, 1) == 0 and bool(
        cells.text(row, "success") or cells.text(row, "exclusion") or not (attempt and is_keyless)
    )
    is_timed_out = cells.keyword(row, "outcome") == "timed_out"
    return OutsideResponse(
        cells.identifier(row, "subject"),
        question,
        cells.text(row, "condition") if is_known else _condition(row),
        cast(Kind, kind),
        written,
        None if choice is None else question.names[choice],
        "done" if choice is not None else "timed_out" if is_timed_out else "skipped",
        cells.seconds(row, "seconds", decimal_commas=decimal_commas) if cells.text(row, "seconds") else None,
        cells.whole_number(row, "confidence", 1, 5),
        attempt,
        kind == "practice" or not was_left_out,
        cells.keyword(row, "who").startswith("simulated"),
        cells.text(row, STAMP_COLUMN),
    )


def read_responses(
    table: Table, questions: Sequence[Question], benchmarks: Benchmarks, known: Container[str]
) -> tuple[list[OutsideResponse], int]:
    """Return people's answers, and how many rows were episodes that the study lacks.

    `known` are the ids of its attempts. A slip here would change the baseline, so anything unclear is an error.
    """
    find, responses, episodes = (
        _QuestionFinder(table, questions),
        dict[object, OutsideResponse](),
        list[Row](),
    )
    decimal_commas = cells.uses_decimal_commas(table, "seconds")

    def read(row: Row) -> None:
        is_known = cells.text(row, "attempt") in known
        if cells.keyword(row, "kind") == "attention":
            return
        if is_task(cells.keyword(row, "benchmark")):
            episodes.extend([] if is_known else [row])
            return
        if (question := find(row)) is None:
            item = cells.identifier(row, "id")
            if hint := cells.mangled_ids(table.path, [item]):
                raise UserError("{cause}", cause=hint[0].arguments["cause"])
            raise UserError("{id} is not a question of this study", id=item)
        response = _response(row, question, benchmarks[question.benchmark].key_is, is_known, decimal_commas)
        place = (folded_code(response.subject), question.item, response.condition, response.kind)
        key = response.attempt if is_known else place
        earlier = responses.setdefault(key, response)
        is_conflict = earlier.choice != response.choice and earlier.is_counted == response.is_counted
        if is_conflict and not response.attempt:
            raise UserError("{id} has a different answer above", id=question.id)
        if response.is_counted and not earlier.is_counted:
            responses[key] = response

    table.each(read)
    return list(responses.values()), len(episodes)
