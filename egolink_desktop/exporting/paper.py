"""This module exports the table and the figure for a paper."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from egolink_desktop.exporting.request import ExportRequest
from egolink_desktop.formats.writing import PAPER_SUFFIXES, checked_suffix, table_bytes
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.report.figure import FIGURE_SUFFIXES, figure_bytes
from egolink_desktop.report.lineup import Lineup
from egolink_desktop.report.results import caveats
from egolink_desktop.report.scores import Analysis
from egolink_desktop.report.table import has_simulated, paper_table
from egolink_desktop.scoring.scores import analysis_of


def _chosen(request: ExportRequest, suffixes: Sequence[str]) -> tuple[Analysis, list[Sequence[Lineup]], str]:
    suffix = checked_suffix(request.out, suffixes)
    analysis = analysis_of(request.study, request.progress, is_public=True)
    if not analysis.lineups:
        raise UserError("there is nothing to score yet").at(request.study.path)
    chosen = [own for each, own in analysis.lineups.items() if request.benchmark in (None, each.name)]
    if not chosen:
        known = ", ".join(each.name for each in analysis.lineups)
        raise UserError(
            "{name} has no scores; the benchmarks with scores are {known}",
            name=request.benchmark,
            known=known,
        )
    scores, shown = analysis.scores, {own[0].benchmark for own in chosen}
    request.notes.extend(each for each in scores.notes if each not in caveats(scores.results))
    if suffixes == FIGURE_SUFFIXES:  # a table prints these itself
        request.notes.extend(caveats([each for each in scores.results if each.benchmark in shown]))
    return analysis, chosen, suffix


def table_files(request: ExportRequest) -> Mapping[Path, bytes]:
    analysis, chosen, suffix = _chosen(request, PAPER_SUFFIXES)
    written = table_bytes([paper_table(analysis, own) for own in chosen], request.out)
    if suffix == ".tex" and not written.isascii():
        request.notes.append(
            Message("Some names are not plain Latin text. For Chinese, use XeLaTeX with xeCJK.")
        )
    return {request.out: written}


def figure_files(request: ExportRequest) -> Mapping[Path, bytes]:
    analysis, chosen, suffix = _chosen(request, FIGURE_SUFFIXES)
    written, notes = figure_bytes(chosen, suffix, is_simulated=has_simulated(analysis, chain(*chosen)))
    request.notes.extend(notes)
    return {request.out: written}
