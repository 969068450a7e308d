"""EgoLink Track 1 questions."""

from egolink_desktop.formats import cells
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.formats.videos import clip_at, relative_path
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.items import LETTERS, TRACK1, Question, QuestionKey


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


def read_questions(table: Table) -> Bundle:
    table.require("id", "question", "choices", "path")
    bundle = Bundle()
    seen: dict[str, tuple[Question, str]] = {}
    for row in table.rows:
        try:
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
            if question.id in seen:
                if seen[question.id] != (question, answer):
                    raise UserError("the id {id} is used by another question above", id=question.id)
                continue
        except UserError as error:
            raise error.at(table.path, row.place) from error
        seen[question.id] = (question, answer)
        bundle.clips.append(clip)
        bundle.questions.append(question)
        if answer:
            key = bundle.question_keys[TRACK1, question.id] = _key(answer, question.choices)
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
