"""A study's exports."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from egolink_desktop.formats.results_folder import scenario_records
from egolink_desktop.formats.writing import TABLE_SUFFIXES, json_bytes, table_bytes
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.work import CUSTOMER_MODES, Episode
from egolink_desktop.operations.exporting.labels import e3_files, elan_files
from egolink_desktop.operations.exporting.output import file_name, refuse_study, write_files
from egolink_desktop.operations.exporting.response_tables import event_sheet, response_sheet
from egolink_desktop.operations.exporting.submissions import submission_files
from egolink_desktop.operations.scoring.scorer import (
    earliest_scored,
    grouped,
    judge_of,
    judged_attempts,
    score_study,
)
from egolink_desktop.report.results import score_sheet, scores_json
from egolink_desktop.study.file import Study


@dataclass(frozen=True)
class ExportRequest:
    study: Study
    out: Path
    annotator: str | None
    progress: Progress


def _scores(request: ExportRequest) -> Mapping[Path, bytes]:
    results = score_study(request.study, request.progress)
    if request.out.suffix.lower() == ".json":
        return {request.out: json_bytes(scores_json(results))}
    return {request.out: table_bytes(score_sheet(results), request.out)}


def _responses(request: ExportRequest) -> Mapping[Path, bytes]:
    return {request.out: table_bytes(response_sheet(request.study, request.progress), request.out)}


def _events(request: ExportRequest) -> Mapping[Path, bytes]:
    return {request.out: table_bytes(event_sheet(request.study), request.out)}


def _e3(request: ExportRequest) -> Mapping[Path, bytes]:
    return e3_files(request.study, request.out, request.annotator)


def _elan(request: ExportRequest) -> Mapping[Path, bytes]:
    return elan_files(request.study, request.out, request.annotator, request.progress)


def _egobench(request: ExportRequest) -> Mapping[Path, bytes]:
    """A results folder for each subject and customer."""
    judge = judge_of(request.study)
    scenarios = grouped(judge.tasks.values(), lambda task: task.scenario)
    runs: dict[tuple[str, str, str], dict[str, Episode]] = defaultdict(dict)
    for each in earliest_scored(judged_attempts(request.study, judge, request.progress)):
        if episode := each.played:
            runs[each.attempt.assignment.subject, episode.condition, judge.tasks[episode.task].scenario][
                episode.task
            ] = episode
    if not runs:
        raise UserError("nobody has finished a task yet").at(request.study.path)
    return {
        request.out
        / file_name(f"{subject}_{customer}")
        / file_name(f"{scenario}_{CUSTOMER_MODES[customer]}.json"): json_bytes(
            scenario_records(scenarios[scenario], episodes)
        )
        for (subject, customer, scenario), episodes in runs.items()
    }


@dataclass(frozen=True)
class Export:
    """A format that can be exported. Help and menus are made from these."""

    title: Message
    suffixes: Sequence[str]  # of the file, the usual one first; none for a folder
    files: Callable[[ExportRequest], Mapping[Path, bytes]]


EXPORTS = {
    "scores": Export(Message("Scores"), TABLE_SUFFIXES, _scores),
    "responses": Export(Message("Responses"), TABLE_SUFFIXES, _responses),
    "events": Export(Message("Events"), TABLE_SUFFIXES, _events),
    "e3": Export(Message("Labels as E3’s tables"), TABLE_SUFFIXES, _e3),
    "elan": Export(Message("Labels for ELAN"), (), _elan),
    "egobench": Export(Message("Episodes for Track 2’s official evaluator"), (), _egobench),
    "egocross": Export(
        Message("EgoCross submissions"), (), lambda request: submission_files(request.study, request.out)
    ),
}


def export(
    study: Study, kind: str, out: Path, annotator: str | None = None, progress: Progress = unwatched
) -> None:
    if kind not in EXPORTS:
        raise UserError("“{kind}” is not one of the exports: {known}", kind=kind, known=", ".join(EXPORTS))
    refuse_study(out)
    write_files(EXPORTS[kind].files(ExportRequest(study, out, annotator, progress)))
