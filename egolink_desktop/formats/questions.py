"""What every file of multiple-choice questions needs."""

import re
from collections.abc import Callable, Sequence

from egolink_desktop.formats import cells
from egolink_desktop.formats.cells import mangled_ids
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.formats.videos import in_other_folders
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import LETTERS, Question, unmatched_key

# The key is the place of the right choice, or the text of an answer that is none of them.
Entry = tuple[Clip, Question, int | str | None]
OPTION = re.compile(r"\(?([A-Z])\s*[:).]\s*(.*)", re.DOTALL)


def read_choices(listed: object, column: str) -> tuple[str, ...]:
    if not isinstance(listed, list) or not 2 <= len(listed) <= len(LETTERS):
        raise UserError("{column} must be a list of 2 to {limit} choices", column=column, limit=len(LETTERS))
    return tuple(cells.as_text(choice, column) for choice in listed)


def without_letters(options: Sequence[str]) -> tuple[str, ...]:
    found = [match for option in options if (match := OPTION.fullmatch(option))]
    if not found:
        return tuple(options)
    letters = "".join(match[1] for match in found)
    if letters == LETTERS[: len(options)]:
        return tuple(match[2] for match in found)
    if sorted(letters) == list(LETTERS[: len(options)]):
        return tuple(match[2] for match in sorted(found, key=lambda match: match[1]))
    return tuple(options)


def question_bundle(table: Table, read: Callable[[Row], Entry]) -> Bundle:
    bundle = Bundle()
    seen: dict[str, Entry] = {}
    clips: dict[str, Clip] = {}
    for row in table.rows:
        try:
            entry = clip, question, key = read(row)
            if seen.get(question.id, entry) != entry:
                raise UserError("the id {id} is used by another question above", id=question.id)
            if (rival := clips.setdefault(clip.id, clip)).path != clip.path and in_other_folders(clip, rival):
                raise UserError(
                    "{file} and {other} would both be clip {id}; rename one",
                    file=clip.path,
                    other=rival.path,
                    id=clip.id,
                )
        except UserError as error:
            raise error.at(table.path, row.place) from error
        if question.id in seen:
            continue
        seen[question.id] = entry
        bundle.clips.append(clip)
        bundle.questions.append(question)
        if key is not None:
            bundle.question_keys[question.benchmark, question.id] = (
                question.names[key] if isinstance(key, int) else unmatched_key(key)
            )
        if isinstance(key, str):
            cause = UserError("the answer is none of the choices, so {id} is not scored", id=question.id)
            bundle.warnings.append(cause.at(table.path, row.place).message)
    bundle.warnings += mangled_ids(table.path, seen)
    return bundle
