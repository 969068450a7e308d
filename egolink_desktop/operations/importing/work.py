"""Importing what was done elsewhere: models' runs and people's responses."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from egolink_desktop.formats import answers, egocross
from egolink_desktop.formats.detect import Contents
from egolink_desktop.formats.tables import Table
from egolink_desktop.formats.text import Reading
from egolink_desktop.model.benchmarks import EGOCROSS
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.items import QUESTION_ID
from egolink_desktop.model.work import Attempt, Kind, Outcome, assignment
from egolink_desktop.report.results import HUMANS, SIMULATED
from egolink_desktop.study import attempts, items, people, runs
from egolink_desktop.study.file import Study, now


def model_name(name: str) -> str:
    """A model that took the name under which people are reported would pass for the baseline."""
    if name.strip().lower() in ("", HUMANS, SIMULATED):
        raise UserError("a model cannot be named “{name}”", name=name)
    return name


def _different_run(model: str, item: str) -> UserError:
    return UserError(
        "{model} has answered {id} differently before; give this run another name", model=model, id=item
    )


def _import_run(study: Study, table: Table, model: str, reading: Reading) -> None:
    earlier = {
        (answer.benchmark, answer.item): answer
        for answer in runs.run_answers(study).get(model, [])
        if answer.status != "missing"
    }
    fresh = []
    for answer in answers.read_run(table, items.all_questions(study), study.benchmarks, reading):
        if (known := earlier.get((answer.benchmark, answer.item))) is None:
            fresh.append(answer)
        elif answer.status != "missing" and answer != known:
            raise _different_run(model, answer.item).at(table.path)
    runs.put_run_answers(study, model, fresh)
    statuses = [answer.status for answer in fresh]
    if set(statuses) - {"read"}:
        reading.warnings.append(
            Message(
                "{file}: {missing} missing and {unreadable} unreadable answers count as wrong.",
                file=table.path,
                missing=statuses.count("missing"),
                unreadable=statuses.count("unreadable"),
            )
        )


def _import_responses(study: Study, table: Table) -> None:
    responses = answers.read_responses(table, items.all_questions(study), study.benchmarks)
    earlier = {attempt.assignment.id: attempt for attempt in reversed(attempts.finished_attempts(study))}
    code = cache(lambda subject: people.add_person(study, subject, "subject"))
    at, fresh = now(), []
    try:
        for response in responses:
            question, choice = response.question, response.choice
            kind: Kind = "practice" if question.is_support else "scored"
            given = assignment(
                code(response.subject), question.benchmark, question.id, response.condition, kind
            )
            if given.id not in earlier:
                outcome: Outcome = "skipped" if choice is None else "done"
                fresh.append(
                    Attempt(content_id("imported", given.id), given, at, (), outcome, at, None, choice)
                )
            elif earlier[given.id].choice != choice:
                raise UserError(
                    "{subject} has answered {id} differently before", subject=given.subject, id=given.item
                )
    except UserError as error:
        raise error.at(table.path) from error
    attempts.add_attempts(study, fresh)


def import_question_ids(study: Study, names: Mapping[str, str], path: Path) -> None:
    """Another `question_id` for a known `id` means another release, whose answers would be misplaced."""
    known = {
        q.id: q.facts.get(QUESTION_ID) for q in items.all_questions(study) if q.benchmark == EGOCROSS.name
    }
    if not known.keys() & names.keys():
        raise UserError("none of its ids is a known question; import the questions first").at(path)
    for item, name in names.items():
        if known.get(item) not in (None, name):
            raise UserError(
                "the question_id of {id} is {name} here and {known} in the study",
                id=item,
                name=name,
                known=known[item],
            ).at(path)
    items.set_fact(study, EGOCROSS.name, QUESTION_ID, names)


def import_answers(study: Study, table: Table, model: str | None, reading: Reading) -> None:
    if table.has("subject") and model:
        raise UserError("it has a subject column, so it is not a model's run").at(table.path)
    if table.has("subject"):
        _import_responses(study, table)
    elif egocross.is_submission(table):
        _import_run(study, table, model or model_name(egocross.model_of(table)), reading)
        if names := egocross.read_question_ids(table):
            import_question_ids(study, names, table.path)
    elif model:
        _import_run(study, table, model, reading)
    else:
        raise UserError("whose answers are these? Name the model (--model), or add a subject column").at(
            table.path
        )


def import_episodes(study: Study, contents: Contents, model: str | None, reading: Reading) -> None:
    path = contents.path.resolve()
    model = model or model_name((path if path.is_dir() else path.parent).name)
    tasks = {task.id for task in items.all_tasks(study)}
    known = [episode for episode in contents.episodes if episode.task in tasks]
    if not known:
        raise UserError("none of its tasks is in the study; import the kit first").at(contents.path)
    if left_out := len(contents.episodes) - len(known):
        reading.warnings.append(
            Message("Episodes left out for want of a task or key: {count}", count=left_out)
        )
    earlier = {(each.task, each.condition): each for each in runs.run_episodes(study).get(model, [])}
    for episode in known:
        if content_id(earlier.get((episode.task, episode.condition), episode).calls) != content_id(
            episode.calls
        ):
            raise _different_run(model, episode.task).at(contents.path)
    runs.add_run_episodes(study, model, known)
