"""EgoLink Track 1 questions."""

from egolink_desktop.formats import cells
from egolink_desktop.formats.questions import Entry, question_bundle, read_choices
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.formats.videos import clip_at, relative_path
from egolink_desktop.model.benchmarks import TRACK1
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.items import Question, QuestionKey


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
        TRACK1.name,
        cells.identifier(row, "id"),
        clip.id,
        cells.text(row, "question", required=True),
        read_choices(row.cells.get("choices"), "choices"),
        {name: value for name, value in facts.items() if value},
    )
    answer = cells.text(row, "answer")
    return clip, question, _key(answer, question.choices) if answer else None


def read_questions(table: Table) -> Bundle:
    table.require("id", "question", "choices", "path")
    return question_bundle(table, _entry)
