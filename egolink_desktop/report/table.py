"""What goes into the paper's table. Like the papers, it is in English."""

from collections.abc import Iterable, Sequence

from egolink_desktop.formats.paper import Cell, PaperTable
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.names import name_of
from egolink_desktop.report.lineup import CHANCE, Entrant, Lineup, column_title, measure_of, printed_columns
from egolink_desktop.report.methods import count
from egolink_desktop.report.results import SIMULATED, TOO_FEW, caveats, points, span_text
from egolink_desktop.report.scores import Analysis

SIMULATED_DATA = "Simulated data: not a human baseline."
_NONE = Cell("–")


def _row(
    lineup: Lineup, entrant: Entrant, grouping: str, groups: Sequence[str | None], is_paired: bool
) -> list[Cell]:
    cells = [Cell(str(entrant.name))]
    for group in groups:
        score, is_best = (
            entrant.in_group(grouping, group),
            any(entrant is e for e in lineup.best(grouping, group)),
        )
        cells.append(Cell(f"{100 * score.score:.1f}", score.score, is_best) if score else _NONE)
    low, high = entrant.score.ci95
    span = str(TOO_FEW) if entrant.score.too_few else f"{100 * low:.1f}–{100 * high:.1f}"
    cells.append(_NONE if entrant.kind == CHANCE else Cell(span))
    if is_paired:
        paired = entrant.comparison and entrant.comparison.paired
        cells.append(Cell(f"{points(paired.difference)} ({span_text(paired)})" if paired else ""))
    return cells


def _heading(lineup: Lineup) -> str:
    if not lineup.people:
        return str(lineup.heading)
    items = lineup.comparisons[0].shared if lineup.comparisons else None
    subjects = {each.subject for each in lineup.people.observations if items is None or each.item in items}
    return f"{lineup.heading} ({count(len(subjects), 'subject')})"


def _caption(lineups: Sequence[Lineup], grouping: str, *, is_simulated: bool) -> str:
    benchmark = lineups[0].benchmark
    by = f", by {str(name_of(grouping)).lower()}" if grouping else ""
    sentences = (
        SIMULATED_DATA if is_simulated else "",
        f"{measure_of(benchmark)} (%) on {benchmark.title}{by}.",
        "People and models are scored on the items that both took, each weighted by its responses."
        if any(each.comparisons for each in lineups)
        else "",
        "The best on each set of items is in bold." if any(each.best("", None) for each in lineups) else "",
    )
    return " ".join(filter(None, sentences))


def _verdicts(lineup: Lineup) -> list[str]:
    return [
        f"{own[0].people.title} beside {', '.join(str(each.model_name) for each in own)}: {verdict}"
        for verdict, own in grouped(lineup.comparisons, lambda each: each.verdict).items()
    ]


def has_simulated(analysis: Analysis, lineups: Iterable[Lineup]) -> bool:
    shown = {each.benchmark for each in lineups}
    return analysis.simulated or any(
        each.who == SIMULATED and each.benchmark in shown for each in analysis.scores.results
    )


def paper_table(analysis: Analysis, lineups: Sequence[Lineup]) -> PaperTable:
    """Of one benchmark."""
    benchmark, (grouping, groups) = lineups[0].benchmark, printed_columns(lineups)
    is_paired, columns = any(each.comparisons for each in lineups), [*groups, None]
    notes = [
        *(said for lineup in lineups for said in _verdicts(lineup)),
        *caveats([each for each in analysis.scores.results if each.benchmark == benchmark]),
    ]
    return PaperTable(
        benchmark.name,
        _caption(lineups, grouping if groups else "", is_simulated=has_simulated(analysis, lineups)),
        ["", *map(str, map(column_title, columns)), "95% interval", *["People minus model"] * is_paired],
        [
            (_heading(each), [_row(each, who, grouping, columns, is_paired) for who in each.entrants])
            for each in lineups
        ],
        list(map(str, notes)),
    )
