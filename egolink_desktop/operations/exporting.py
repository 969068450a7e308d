"""A study's exports."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from egolink_desktop.formats import e3
from egolink_desktop.formats.writing import Sheet, json_bytes, table_bytes
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.segments import LabelSet
from egolink_desktop.operations.output import refuse_study, write_files
from egolink_desktop.operations.response_tables import response_sheet
from egolink_desktop.operations.scoring import score_study
from egolink_desktop.report.results import result_json, score_sheet
from egolink_desktop.study import clips, people, segments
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
        return {request.out: json_bytes({"results": [result_json(result) for result in results]})}
    return {request.out: table_bytes(score_sheet(results), request.out)}


def _responses(request: ExportRequest) -> Mapping[Path, bytes]:
    return {request.out: table_bytes(response_sheet(request.study, request.progress), request.out)}


def _e3(request: ExportRequest) -> Mapping[Path, bytes]:
    study = request.study
    if request.annotator is None:
        sets = [labels for labels in segments.label_sets(study) if labels.origin != "model"]
    else:
        sets = [LabelSet("annotator", people.require_person(study, request.annotator))]
    splits = clips.splits(study)
    several = len(sets) > 1
    rows = [
        [*row, labels.name] if several else row
        for labels in sets
        for row in e3.segment_rows(segments.get_segments(study, labels), splits)
    ]
    columns = (*e3.SEGMENT_COLUMNS, "annotator") if several else e3.SEGMENT_COLUMNS
    return {request.out: table_bytes(Sheet("data2", columns, rows), request.out)}


_EXPORTS: dict[str, Callable[[ExportRequest], Mapping[Path, bytes]]] = {
    "scores": _scores,
    "responses": _responses,
    "e3": _e3,
}


def export(
    study: Study, kind: str, out: Path, annotator: str | None = None, progress: Progress = unwatched
) -> None:
    if kind not in _EXPORTS:
        raise UserError("“{kind}” is not one of the exports: {known}", kind=kind, known=", ".join(_EXPORTS))
    refuse_study(out)
    write_files(_EXPORTS[kind](ExportRequest(study, out, annotator, progress)))
