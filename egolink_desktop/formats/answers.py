"""Tables of answers given elsewhere: a model's run, or people's responses."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from egolink_desktop.formats import cells
from egolink_desktop.formats.fields import PREDICTIONS, columns_in, filled, usual_columns
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.formats.text import Reading
from egolink_desktop.model.benchmarks import EGOCROSS, Benchmarks, KeyKind
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.items import LETTERS, Question
from egolink_desktop.model.work import SOUND_AND_PICTURE, RunAnswer

INDEX = re.compile(r"(\d{1,2})(?:\.0+)?")
_FIRST_INDEX = {"index_from_0": 0, "index_from_1": 1}
_LETTERED = re.compile(r"\(?([a-z])(?:\s*[).:]\s*(.*))?", re.DOTALL)


@dataclass(frozen=True)
class OutsideResponse:
    subject: str
    question: Question
    condition: str
    choice: int | None  # None for a blank cell, which is a skip


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split()).removesuffix(".")


def read_choice(answer: str, choices: Sequence[str], key_is: KeyKind | None = None) -> int | None:
    """The choice meant by its text, or by its letter as "B", "b)", "(B)" or "B: its text".

    `key_is` is how the benchmark writes its keys, which says what a number is and settles what is both.
    """
    if key_is in _FIRST_INDEX and (whole := INDEX.fullmatch(answer)):
        index = int(whole[1]) - _FIRST_INDEX[key_is]
        return index if 0 <= index < len(choices) else None
    wanted, texts = _folded(answer), [_folded(choice) for choice in choices]
    by_text = choices.index(answer) if answer in choices else texts.index(wanted) if wanted in texts else None
    lettered = _LETTERED.fullmatch(wanted)
    position = LETTERS.index(lettered[1].upper()) if lettered else len(choices)
    if lettered is None or position >= len(choices) or lettered[2] not in (None, "", texts[position]):
        return by_text if wanted else None
    if by_text not in (None, position) and key_is != "letter":
        raise UserError("“{answer}” is the letter of one choice and the text of another", answer=answer)
    return position


def as_answers(table: Table, id_field: str = "") -> Table | None:
    """The table with its answers under `id` and `answer`, if it has such columns by any of their names.

    Beside a prediction, `answer` is the key. `id_field` is how a described benchmark makes its ids.
    """
    answer = next((name for name in (*PREDICTIONS, "answer") if table.has(name)), None)
    usual = next(iter(usual_columns(table, "id")), "")
    id_field = id_field if columns_in(id_field) and table.has(*columns_in(id_field)) else usual
    if not (answer and id_field):
        return None
    if (id_field, answer) == ("id", "answer"):
        return table
    rows = table.each(
        lambda row: Row(
            row.number, row.cells | {"id": filled(id_field, row, 0), "answer": row.cells.get(answer)}
        )
    )
    return replace(table, columns=list(dict.fromkeys([*table.columns, "id", "answer"])), rows=rows)


def _questions_meant(table: Table, questions: Sequence[Question]) -> dict[str, Question]:
    """The questions of the benchmark that the table's ids belong to, by id in lower case."""
    if table.has("question_id", "dataset"):  # the shape of an EgoCross submission
        questions = [question for question in questions if question.benchmark == EGOCROSS.name] or questions
    ids = set()
    for row in table.rows:
        try:
            ids.add(cells.identifier(row, "id").casefold())
        except UserError as error:
            raise error.at(table.path, row.place) from error
    ranked = Counter(
        question.benchmark for question in questions if question.id.casefold() in ids
    ).most_common()
    if not ranked:
        raise UserError("none of its ids is a known question; import the questions first").at(table.path)
    if len(ranked) > 1 and ranked[0][1] == ranked[1][1]:
        raise UserError("its ids fit two benchmarks; import it into a study that has only one").at(table.path)
    meant = [question for question in questions if question.benchmark == ranked[0][0]]
    return {question.id.casefold(): question for question in meant} | {
        question.id: question for question in meant
    }


def read_run(
    table: Table, questions: Sequence[Question], benchmarks: Benchmarks, reading: Reading
) -> list[RunAnswer]:
    """An answer for every question of the benchmark, including those that the table lacks."""
    meant = _questions_meant(table, [question for question in questions if not question.is_support])
    given: dict[str, RunAnswer] = {}
    unknown = []
    for row in table.rows:
        try:
            item = cells.identifier(row, "id")
            if (question := meant.get(item) or meant.get(item.casefold())) is None:
                unknown.append(item)
                continue
            value = row.cells.get("answer")
            written = str(value)[:100] if isinstance(value, list | dict) else cells.text(row, "answer")
            choice = read_choice(written, question.choices, benchmarks[question.benchmark].key_is)
            answer = RunAnswer(
                question.benchmark,
                question.id,
                choice,
                "read" if choice is not None else "unreadable" if written else "missing",
            )
            if given.setdefault(question.id, answer) != answer:
                raise UserError("{id} has a different answer above", id=item)
        except UserError as error:
            raise error.at(table.path, row.place) from error
    if unknown:
        reading.warnings.append(
            Message(
                "{file}: rows left out because their id is not a known question: {count}, the first being {id}",
                file=table.path,
                count=len(unknown),
                id=unknown[0],
            )
        )
    asked = {question.id: question.benchmark for question in meant.values()}
    return [
        given.get(item) or RunAnswer(benchmark, item, None, "missing") for item, benchmark in asked.items()
    ]


def read_responses(
    table: Table, questions: Sequence[Question], benchmarks: Benchmarks
) -> list[OutsideResponse]:
    """People's answers. A slip here would change the baseline, so anything unclear is an error."""
    meant = _questions_meant(table, questions)
    responses: dict[tuple[str, str, str], OutsideResponse] = {}
    for row in table.rows:
        try:
            item = cells.identifier(row, "id")
            if (question := meant.get(item) or meant.get(item.casefold())) is None:
                raise UserError("{id} is not a question of this study", id=item)
            written = cells.text(row, "answer")
            choice = read_choice(written, question.choices, benchmarks[question.benchmark].key_is)
            if written and choice is None:
                raise UserError("“{answer}” is neither the letter nor the text of a choice", answer=written)
            condition = "_".join(cells.keyword(row, "condition").split()) or SOUND_AND_PICTURE
            response = OutsideResponse(cells.identifier(row, "subject"), question, condition, choice)
            earlier = responses.setdefault((response.subject.casefold(), question.id, condition), response)
            if earlier.choice != choice:
                raise UserError("{id} has a different answer above", id=item)
        except UserError as error:
            raise error.at(table.path, row.place) from error
    return list(responses.values())
