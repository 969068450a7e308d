"""EgoLink Track 1 questions, and what every file of questions needs."""

from collections.abc import Callable

from egolink_desktop.formats import cells
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.formats.videos import clip_at, relative_path
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.items import LETTERS, TRACK1, Question, QuestionKey

Entry = tuple[Clip, Question, QuestionKey | None]


def read_choices(row: Row, column: str) -> tuple[str, ...]:
    listed = row.cells.get(column)
    if not isinstance(listed, list) or not 2 <= len(listed) <= len(LETTERS):
        raise UserError("{column} must be a list of 2 to {limit} choices", column=column, limit=len(LETTERS))
    return tuple(cells.as_text(choice, column) for choice in listed)


def _key(answer: str, choices: tuple[str, ...]) -> QuestionKey:
    if answer in choices:
        return choices.index(answer)
    folded = [choice.casefold() for choice in choices]
    return folded.index(answer.casefold()) if answer.casefold() in folded else answer


def _entry(row: Row) -> Entry:
    clip = clip_at(relative_path(cells.text(row, "path", required=True)))
    facts = {
        "type": cells.keyword(row, "question_type"),
        "difficulty": cells.keyword(row, "annotation_difficulty").capitalize(),
    }
    question = Question(
        TRACK1,
        cells.identifier(row, "id"),
        clip.id,
        cells.text(row, "question", required=True),
        read_choices(row, "choices"),
        {name: value for name, value in facts.items() if value},
    )
    answer = cells.text(row, "answer")
    return clip, question, _key(answer, question.choices) if answer else None


def question_bundle(table: Table, read: Callable[[Row], Entry]) -> Bundle:
    bundle = Bundle()
    seen: dict[str, Entry] = {}
    for row in table.rows:
        try:
            entry = clip, question, key = read(row)
            if seen.get(question.id, entry) != entry:
                raise UserError("the id {id} is used by another question above", id=question.id)
        except UserError as error:
            raise error.at(table.path, row.place) from error
        if question.id in seen:
            continue
        seen[question.id] = entry
        bundle.clips.append(clip)
        bundle.questions.append(question)
        if key is not None:
            bundle.question_keys[question.benchmark, question.id] = key
        if isinstance(key, str):
            cause = UserError("the answer is none of the choices, so {id} is not scored", id=question.id)
            bundle.warnings.append(cause.at(table.path, row.place).message)
    if keyless := len(bundle.questions) - len(bundle.question_keys):
        bundle.warnings.append(
            Message(
                "Questions without an answer, to be scored once a key is imported: {count}", count=keyless
            )
        )
    return bundle


def read_questions(table: Table) -> Bundle:
    table.require("id", "question", "choices", "path")
    return question_bundle(table, _entry)
