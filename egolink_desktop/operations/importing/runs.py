"""Importing models' runs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from egolink_desktop.formats import answers, egocross
from egolink_desktop.formats.tables import Table
from egolink_desktop.formats.text import Reading
from egolink_desktop.model.benchmarks import EGOCROSS
from egolink_desktop.model.errors import Message, UserError, found_at
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import LETTERS, QUESTION_ID
from egolink_desktop.model.work import CUSTOMER_MODES, Episode, RunAnswer
from egolink_desktop.operations.exporting.output import file_name
from egolink_desktop.operations.importing.giving import Giving, Rows
from egolink_desktop.operations.importing.items import is_about_order
from egolink_desktop.report.results import HUMANS, SIMULATED
from egolink_desktop.study import items, runs
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.keys import question_keys
from egolink_desktop.study.seats import all_seats
from egolink_desktop.study.sources import all_sources


def model_name(name: str) -> str:
    """A model that took the name under which people are reported would pass for the baseline."""
    if name.strip().lower() in ("", HUMANS, SIMULATED):
        raise UserError("a model cannot be named “{name}”", name=name)
    return name


def _refuse_other_run(giving: Giving, kind: str, changes: Sequence[RowChange]) -> None:
    """Two runs under one name would mix."""
    differing = [each.key for each in changes if each.old and each.new]
    if differing and (
        clash := sorted(set(differing) & giving.others(kind).keys() - giving.before(kind).keys())
    ):
        raise UserError(
            "{model} has answered {id} differently before; give this run another name, or remove the earlier one",
            model=clash[0][0],
            id=clash[0][2],
        )


def put_run_answers(giving: Giving, tables: Sequence[Table], model: str | None, reading: Reading) -> None:
    study, read = giving.study, dict[str, list[RunAnswer]]()
    for table in tables:
        if not (model or egocross.is_submission(table)):
            raise UserError("whose answers are these? Name the model (--model), or add a subject column").at(
                table.path
            )
        name = model or model_name(egocross.model_of(table))
        read.setdefault(name, []).extend(
            answers.read_run(
                table, items.all_questions(study), question_keys(study), study.benchmarks, reading
            )
        )

    def rows(by_model: Mapping[str, Iterable[RunAnswer]]) -> Rows:
        return {
            (name, each.benchmark, each.item): each.status if each.choice is None else LETTERS[each.choice]
            for name, own in by_model.items()
            for each in own
            if each.status != "missing"
        }

    changes = giving.settle("run_answers", rows(read), lambda: rows(runs.run_answers(study)))
    with found_at(giving.source.path):
        _refuse_other_run(giving, "run_answers", changes)
    for name, own_changes in grouped(changes, lambda each: each.key[0]).items():
        runs.put_run_answers(study, name, map(_answer, own_changes))
    if changes or giving.is_removal:
        runs.drop_empty_runs(study)
    for name, own in read.items():
        blanks = [replace(each, choice=None, status="missing") for each in own]
        if runs.put_run_answers(study, name, blanks, replace=False) and not changes:
            changes.append(RowChange("run_answers", (name,), None, "missing"))
    giving.changes += changes
    for caveat in (caveat for source in (all_sources(study) if read else ()) for caveat in source.caveats):
        if is_about_order(caveat):
            giving.warn(caveat)
    stored = runs.run_answers(study) if changes else {}
    for name, own in read.items():
        benchmarks = {each.benchmark for each in own}
        statuses = Counter(each.status for each in stored.get(name, ()) if each.benchmark in benchmarks)
        if statuses.keys() - {"read"}:
            giving.warn(
                Message(
                    "{missing} missing and {unreadable} unreadable answers count as wrong.",
                    missing=statuses["missing"],
                    unreadable=statuses["unreadable"],
                )
            )


def _answer(change: RowChange) -> RunAnswer:
    _, benchmark, item = change.key
    if change.new in (None, "unreadable"):
        return RunAnswer(benchmark, item, None, change.new or "missing")
    return RunAnswer(benchmark, item, LETTERS.index(change.new), "read")


def put_run_episodes(giving: Giving, episodes: Sequence[Episode], model: str) -> None:
    def rows(by_model: Mapping[str, Iterable[Episode]]) -> Rows:
        return {
            (name, each.condition, each.task): [[call.tool, call.parameters] for call in each.calls]
            or "no calls"
            for name, own in by_model.items()
            for each in own
        }

    study = giving.study
    if episodes and model in {
        file_name(f"{name}_{customer}") for name in all_seats(study) for customer in CUSTOMER_MODES
    }:
        giving.warn(Message("This is the export of a model that was run in this study, so it was left out."))
        return
    tasks = {task.id for task in items.all_tasks(study)} if episodes else set()
    known = {(model, each.condition, each.task): each for each in episodes if each.task in tasks}
    if episodes and not known:
        raise UserError("none of its tasks is in the study; import the kit first")
    if left_out := len(episodes) - len(known):
        giving.warn(
            Message("Episodes left out for want of a task or key: {count}", count=left_out),
            qualifies_scores=True,
        )
    changes = giving.settle(
        "run_episodes", rows({model: known.values()}), lambda: rows(runs.run_episodes(study))
    )
    _refuse_other_run(giving, "run_episodes", changes)
    runs.delete_run_episodes(study, [each.key for each in changes])
    changed = {each.key for each in changes}
    runs.put_run_episodes(study, model, [each for key, each in known.items() if key in changed])
    giving.changes += changes


def import_question_ids(giving: Giving, names: Mapping[str, str]) -> None:
    """Another `question_id` for a known `id` means another release, whose answers would be misplaced."""
    study = giving.study
    known = {
        q.id: q.facts.get(QUESTION_ID) for q in items.all_questions(study) if q.benchmark == EGOCROSS.name
    }
    if not known.keys() & names.keys():
        raise UserError("none of its ids is a known question; import the questions first")
    for item, name in names.items():
        if known.get(item) not in (None, name):
            raise UserError(
                "the question_id of {id} is {name} here and {known} in the study",
                id=item,
                name=name,
                known=known[item],
            )
    items.set_fact(study, EGOCROSS.name, QUESTION_ID, names)
    giving.changes += [
        RowChange("question_ids", (item,), None, name)
        for item, name in names.items()
        if item in known and not known[item]
    ]
