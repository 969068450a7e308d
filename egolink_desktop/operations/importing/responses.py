"""Importing people's responses and episodes: collected elsewhere, or exported from a study."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import cast
from urllib.parse import unquote

from egolink_desktop.formats import answers, egocross
from egolink_desktop.formats.e3 import STAMP_COLUMN
from egolink_desktop.formats.episodes import PlayedEpisode
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.model.benchmarks import EGOCROSS, TRACK2
from egolink_desktop.model.errors import Message, UserError, found_at
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.items import LETTERS, task_item
from egolink_desktop.model.work import (
    QUESTION_CONDITIONS,
    Assignment,
    Attempt,
    Event,
    Kind,
    Outcome,
    assignment,
)
from egolink_desktop.operations.importing.giving import Giving, Rows, mostly_same
from egolink_desktop.study import assignments, attempts, items, people
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.sources import Key
from egolink_desktop.study.stamps import is_unedited, time_in


def as_responses(study: Study, table: Table, model: str | None) -> Table | None:
    """The table, if it holds people's responses. A submission does if it is named as the export names one."""
    if table.has("subject") and model:
        raise UserError("it has a subject column, so it is not a model's run").at(table.path)
    if table.has("subject"):
        return table
    stem = unquote(table.path.stem)
    for condition in ("", *QUESTION_CONDITIONS) if egocross.is_submission(table) and not model else ():
        code = stem.removesuffix(f"_{condition}")
        people.refuse_withdrawn(study, code)
        if code in people.people(study, "subject"):
            had = [
                each.condition
                for each in assignments.ever_given(study)
                if (each.subject, each.benchmark) == (code, EGOCROSS.name)
            ]
            done = {
                each.assignment.condition
                for each in attempts.finished_attempts(study)
                if each.assignment.subject == code
            } & set(had)
            whose = {"subject": code, "condition": condition or min(done or had, default="")}
            rows = [Row(row.number, row.cells | whose) for row in table.rows if row.cells.get("answer")]
            return replace(table, columns=[*table.columns, *whose], rows=rows)
    return None


def _key(given: Assignment) -> Key:
    return given.subject, given.benchmark, given.item, given.condition, given.kind


def _value(choice: int | None, outcome: Outcome | None, is_counted: bool) -> str:
    return (f"{outcome}" if choice is None else LETTERS[choice]) + ("" if is_counted else ", not counted")


def _attempt(key: Key, value: str, at: str) -> Attempt:
    given, answer = assignment(key[0], key[1], key[2], key[3], cast(Kind, key[4])), value.partition(",")[0]
    choice = LETTERS.index(answer) if len(answer) == 1 else None
    outcome = cast(Outcome, answer if choice is None else "done")
    return Attempt(
        content_id("imported", given.id),
        given,
        at,
        (),
        outcome,
        at,
        None,
        choice,
        set_aside=None if answer == value else "not_counted",
    )


def _read(giving: Giving, tables: Sequence[Table]) -> tuple[Rows, set[Key]]:
    """The responses, and which of them are as this study exported them."""
    study, given, unedited = giving.study, dict[Key, str](), set[Key]()
    as_exported = cache(partial(is_unedited, study))
    finished = attempts.finished_attempts(study)
    known = {each.id: each for each in (*finished, *attempts.set_aside_attempts(study))}
    made_here = {each.assignment.id: each for each in reversed(finished) if each.seconds is not None}
    code = cache(lambda subject: people.add_person(study, subject, "subject"))
    for table in tables:
        read, left_out = answers.read_responses(table, items.all_questions(study), study.benchmarks, known)
        if left_out:
            giving.warn(
                Message(
                    "Episodes left out, since this table does not have their calls: {count}", count=left_out
                )
            )
        for response in read:
            with found_at(table.path):
                own = known.get(response.attempt)
                kind = "practice" if response.question.is_support else response.kind
                item = (
                    own.assignment
                    if own
                    else assignment(code(response.subject), *response.question.item, response.condition, kind)
                )
                if (own := own or made_here.get(item.id)) and (
                    own.seconds is not None or own.set_aside == "other_item"
                ):
                    if own.choice != response.choice:
                        raise UserError(
                            "{subject} has answered {id} differently in the window, which a file cannot change",
                            subject=item.subject,
                            id=item.item,
                        )
                else:
                    given[_key(item)] = _value(
                        response.choice, response.outcome, not own.set_aside if own else response.is_counted
                    )
                if as_exported(response.stamp, response.choice):
                    unedited.add(_key(item))
                if response.is_simulated and item.subject not in study.settings.simulated_people:
                    study.settings.simulated_people = (*study.settings.simulated_people, item.subject)
    return given, unedited


def _left_out_of_export(
    giving: Giving, tables: Sequence[Table], given: Rows, held: Mapping[Key, Attempt]
) -> list[Key]:
    """The imported responses whose rows were deleted from an export. One that lacks most of them is an excerpt."""
    stamps = {str(row.cells.get(STAMP_COLUMN) or "") for table in tables for row in table.rows} - {""}
    own = [at for stamp in stamps if (at := time_in(giving.study, stamp)) is not None]
    giving.stamps |= dict.fromkeys(["responses"] if own else [], "exported")
    then = [key for key, each in held.items() if own and each.started <= own[0] and not each.set_aside]
    gone = [key for key in then if key not in given]
    return gone if 2 * len(gone) <= len(then) else []


def put_responses(giving: Giving, tables: Sequence[Table]) -> None:
    if not (tables or giving.before("responses")):
        return
    study, (given, unedited) = giving.study, _read(giving, tables)
    held = {
        _key(each.assignment): each
        for each in attempts.imported_attempts(study)
        if not each.assignment.is_task
    }
    values = {
        key: _value(each.choice, each.outcome, each.set_aside != "not_counted") for key, each in held.items()
    }
    deleted = _left_out_of_export(giving, tables, given, held)
    if giving.stamps:  # an export gives only its edits
        before = giving.before("responses")
        given = {
            key: value
            for key, value in given.items()
            if key in before or not (key in unedited or value == values.get(key))
        }
    changes = giving.settle("responses", given, lambda: values, is_personal=True)
    changes += [
        RowChange("responses", key, values[key], None, key[0])
        for key in deleted
        if key not in {each.key for each in changes}
    ]
    differing = {each.key for each in changes if each.old and each.new} - giving.before("responses").keys()
    if differing and not giving.stamps and not mostly_same(given, values):
        subject, _, item, *_ = min(differing)
        raise UserError("{subject} has answered {id} differently before", subject=subject, id=item).at(
            giving.source.path
        )
    at = now()
    attempts.delete_attempts(study, [held[each.key].id for each in changes if each.old])
    attempts.add_attempts(
        study,
        [
            _attempt(each.key, each.new, held[each.key].started if each.old else at)
            for each in changes
            if each.new
        ],
    )
    attempts.forget_assignments(study, [held[each.key].assignment.id for each in changes if not each.new])
    giving.changes += changes


def put_episodes(giving: Giving, played: Sequence[PlayedEpisode]) -> None:
    """From the export for the official evaluator, which says whose they are."""
    if not (played or giving.before("episodes")):
        return
    study, events = giving.study, attempts.all_events(giving.study, TRACK2.name)
    held = {
        _key(each.assignment): each
        for each in reversed([*attempts.finished_attempts(study), *attempts.set_aside_attempts(study)])
        if each.assignment.is_task
    }
    tasks, given = items.item_clips(study), dict[Key, PlayedEpisode]()

    def calls(own: Iterable[Event]) -> object:
        return [
            [each.data["tool"], each.data["parameters"]] for each in own if each.kind == "call"
        ] or "no calls"

    for each in played:
        if task_item(each.episode.task) not in tasks:
            raise UserError("{id} is not a task of this study; import the kit first", id=each.episode.task)
        key = _key(
            assignment(
                people.add_person(study, each.subject, "subject"),
                *task_item(each.episode.task),
                each.episode.condition,
            )
        )
        if key not in held or held[key].seconds is None:
            given[key] = each
        elif held[key].outcome == "done" and calls(events[held[key].id]) != calls(each.episode.events):
            raise UserError(
                "{subject} has answered {id} differently in the window, which a file cannot change",
                subject=key[0],
                id=key[2],
            )
    values = {key: calls(events[each.id]) for key, each in held.items() if each.seconds is None}
    changes = giving.settle(
        "episodes",
        {key: calls(each.episode.events) for key, each in given.items()},
        lambda: values,
        is_personal=True,
    )
    attempts.delete_attempts(study, [held[each.key].id for each in changes if each.old])
    attempts.forget_assignments(study, [held[each.key].assignment.id for each in changes if each.old])
    for key in (each.key for each in changes if each.key in given):
        attempts.add_attempts(
            study, [attempt := _attempt(key, _value(None, "done", given[key].is_counted), now())]
        )
        attempts.record(study, attempt, given[key].episode.events)
    giving.changes += changes
