"""This module imports people's responses and episodes, collected elsewhere or exported from a study."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from urllib.parse import unquote

from egolink_desktop.formats import egocross
from egolink_desktop.formats.answers import OutsideResponse, read_responses
from egolink_desktop.formats.episodes import PlayedEpisode
from egolink_desktop.formats.tables import Row, Table
from egolink_desktop.importing.answers import Given, from_file, in_order_of_file, put_answers
from egolink_desktop.importing.source_import import SourceImport
from egolink_desktop.model.errors import Message, UserError, found_at
from egolink_desktop.model.events import Reply
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import Question, task_item
from egolink_desktop.model.work import QUESTION_CONDITIONS, Assignment, Doubt, assignment
from egolink_desktop.study import answers, assignments, items, people
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.stamps import is_unedited


def as_responses(study: Study, table: Table, model: str | None) -> Table | None:
    """Return the table, if it holds people's responses. A submission does if it is named as the export names one."""
    if table.has("subject") and model:
        raise UserError("it has a subject column, so it is not a model's run").at(table.path)
    if table.has("subject"):
        return table
    stem = unquote(table.path.stem)
    for condition in ("", *QUESTION_CONDITIONS) if egocross.is_submission(table) and not model else ():
        code = stem.removesuffix(f"_{condition}")
        people.refuse_withdrawn(study, code)
        if code in people.people(study, "subject"):
            whose = {"subject": code, "condition": condition}
            rows = [Row(row.number, row.cells | whose) for row in table.rows if row.cells.get("answer")]
            return replace(table, columns=[*table.columns, *whose], rows=rows)
    return None


class _Subject:
    def __init__(self, study: Study, code: str) -> None:
        self._study, self.code = study, people.add_person(study, code, "subject")
        own = answers.answers_of(study, "subject", self.code)
        here = [each for each in answers.not_void(study, own) if each.front_end != "file"]
        self.given_here = {each.assignment: each for each in reversed(here)}
        had = dict.fromkeys([*assignments.ever_assigned(study, self.code), *(each.given for each in own)])
        self._had = grouped(had, lambda each: each.item_id)

    def assignment_of(self, response: OutsideResponse, offered: Sequence[str]) -> Assignment:
        """Return what a row answers. What it leaves unsaid is as it was assigned, or as the protocol has it."""
        question = response.question
        for each in self._had.get(question.item, ()):
            if response.condition in ("", each.condition) and response.kind in ("", each.kind):
                return each
        if not response.condition and len(offered) > 1:
            raise UserError(
                "{subject} was not assigned {id}, and the protocol has several conditions; say which they had in a "
                "column called condition",
                subject=self.code,
                id=question.id,
            )
        was_practice = any(each.kind == "practice" for each in self._had.get(question.item, ()))
        is_practice = question.is_support or (was_practice and not response.kind)
        kind = "practice" if is_practice else response.kind or "scored"
        return assignment(self.code, *question.item, response.condition or offered[0], kind)


def _refuse_edit(given: Assignment) -> UserError:
    return UserError(
        "{subject} has answered {id} differently in the window, which a file cannot change",
        subject=given.subject,
        id=given.item,
    )


def _responses(incoming: SourceImport, table: Table, questions: Sequence[Question]) -> Iterator[Given]:
    study, protocol, benchmarks = incoming.study, get_protocol(incoming.study), incoming.study.benchmarks
    finished = answers.finished_answers(study, "subject") if table.has("attempt") else ()
    known = {each.id: each for each in finished}
    edited = {each.assignment for each in answers.answers_from(study, incoming.source.id)}
    as_exported, subject_called = cache(partial(is_unedited, study)), cache(partial(_Subject, study))
    read, left_out = read_responses(table, questions, benchmarks, known)
    if left_out:
        incoming.warn(
            Message("Episodes left out, since this table does not have their calls: {count}", count=left_out)
        )
    for response in read:
        question, own = response.question, known.get(response.attempt)
        is_as_it_was = as_exported(response.stamp, question.letter(response.choice))
        incoming.is_export |= bool(own) or is_as_it_was
        was_edited = own and own.assignment in edited
        if (is_as_it_was or (own and own.choice == response.choice)) and not was_edited:
            continue
        subject = subject_called(own.who if own else response.subject)
        with found_at(table.path):
            benchmark = benchmarks[question.benchmark]
            given = own.given if own else subject.assignment_of(response, protocol.conditions(benchmark))
            if here := own if own and own.front_end != "file" else subject.given_here.get(given.id):
                if here.choice != response.choice:
                    raise _refuse_edit(given)
                continue
        if response.is_simulated and subject.code not in study.settings.simulated_people:
            study.settings.simulated_people = (*study.settings.simulated_people, subject.code)
        yield from_file(
            "subject",
            given,
            [Reply(response.written)],
            order=question.order_code(range(len(question.choices))),
            outcome=response.outcome,
            choice=response.choice,
            seconds=response.seconds,
            confidence=response.confidence,
            doubt=own.doubt if own else None if response.is_counted else "not_counted",
        )


def put_responses(incoming: SourceImport, tables: Sequence[Table]) -> None:
    def read(questions: Sequence[Question]) -> list[Given]:
        return [each for table in tables for each in _responses(incoming, table, questions)]

    if tables:
        given = in_order_of_file(incoming, items.all_questions(incoming.study), read)
        with found_at(tables[0].path):
            put_answers(incoming, given)


def put_episodes(incoming: SourceImport, played: Sequence[PlayedEpisode]) -> None:
    """Import the export for the official evaluator, which says whose episodes they are."""
    study, found, subject_called = incoming.study, [], cache(partial(_Subject, incoming.study))
    tasks = items.item_clips(study) if played else {}
    for each in played:
        episode, subject = each.episode, subject_called(each.subject)
        if task_item(episode.task) not in tasks:
            raise UserError("{id} is not a task of this study; import the kit first", id=episode.task)
        given = assignment(subject.code, *task_item(episode.task), episode.condition)
        new = from_file("subject", given, episode.events, outcome="done")
        if not (here := subject.given_here.get(given.id)):
            doubt: Doubt | None = None if each.is_counted else "not_counted"
            found.append(Given(new.answer._replace(doubt=doubt), new.events))
        elif here.outcome == "done" and Given(here, answers.events_of(study, here)).said != new.said:
            raise _refuse_edit(given)
    put_answers(incoming, found)
