"""This module shows one benchmark's results, from the comparison on the same items down to single items."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.errors import Message
from egolink_desktop.model.published import Published
from egolink_desktop.report.breakdowns import Breakdowns, Disagreement
from egolink_desktop.report.flow import HOW_TO_READ, Flow
from egolink_desktop.report.lineup import CHANCE, Lineup, column_title
from egolink_desktop.report.results import (
    Comparison,
    Result,
    caveats,
    interval_of,
    interval_text,
    measure_text,
    percent,
)
from egolink_desktop.report.scores import Analysis, Scores
from egolink_desktop.ui.forms import combo_box, hint, warning, without_wheel
from egolink_desktop.ui.organize.chart import ScoreBars
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import Line, card, column, label, row, scrolled


def _fitted(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Table:
    table = Table(title, columns, rows)
    table.fit_rows()
    return table


def _sentences_card(title: str, sentences: Sequence[Message]) -> Iterator[QWidget]:
    if sentences:
        yield card(label(title, "heading"), *(label(say(each), wrap=True) for each in sentences))


class LineupCard(QWidget):
    """This card shows the findings, chart and table for the people and models who took the same items."""

    def __init__(self, lineup: Lineup) -> None:
        super().__init__()
        self._lineup = lineup
        self.table = Table(say(lineup.heading), ())
        groupings = {each: name(each) for each in lineup.groupings}
        self.grouping = without_wheel(combo_box(tr("Group by"), groupings))
        self.grouping.currentIndexChanged.connect(self._fill)
        bars = [(say(each.name), each.score) for each in lineup.entrants]
        others = [place for place, each in enumerate(lineup.entrants) if each.kind != "people"]
        top = row((Line(say(lineup.heading), "heading"), 1), self.grouping)
        sentences = [label(say(each.finding), "prose", wrap=True) for each in lineup.comparisons]
        self.setLayout(column(card(top, *sentences, ScoreBars(bars, others), self.table)))
        self.grouping.setVisible(bool(lineup.groupings))
        self._fill()

    def _fill(self) -> None:
        lineup, grouping = self._lineup, self.grouping.currentData() or ""
        rows, best = [], set()
        for place, group in enumerate([None, *lineup.groups(grouping)]):
            cells = [say(column_title(group))]
            for each in lineup.entrants:
                score = each.in_group(grouping, group)
                span = f"  ({say(interval_of(score))})" if score and each.kind != CHANCE else ""
                if each in lineup.best(grouping, group):
                    best.add((place, len(cells)))
                cells.append(percent(score.score) + span if score else "–")
            rows.append(cells)
        self.table.set_rows(rows, ["", *(say(each.name) for each in lineup.entrants)], bold=best)
        self.table.fit_rows()


class BenchmarkResults(QWidget):
    """This shows one benchmark's results. `people` is people's result in the chosen condition, if any."""

    item_chosen = Signal(object)

    def __init__(self, analysis: Analysis, benchmark: Benchmark, people: Result | None) -> None:
        super().__init__()
        scores = analysis.scores
        lineups = analysis.lineups.get(benchmark, ())
        self.cards = [LineupCard(each) for each in lineups if each.leads and each.people is people]
        disputed = [(both, found) for both, found in analysis.disagreements if both.people is people]
        effects = [each.sentence for each in scores.effects if people is each.usual or people is each.varied]
        not_counted = [each.sentence for each in scores.not_counted if each.benchmark == benchmark.name]
        parts = [
            *self.cards,
            *(warning(say(each)) for each in _notes(scores, benchmark)),
            *(self._disagreements(both, found) for both, found in disputed if found),
            *_sentences_card(tr("The effect of each condition"), effects),
            _own_items(scores, benchmark),
            *_sentences_card(tr("Answers that are kept and not counted"), not_counted),
            *(part for each in analysis.breakdowns if each.people is people for part in _breakdowns(each)),
            *([_flow(scores.flow)] if scores.flow.enrolled else []),
            *_published([each for each in scores.published if each.benchmark == benchmark.name]),
        ]
        self.setLayout(column(scrolled(column(*parts, None, spacing=10))))

    def _disagreements(self, both: Comparison, found: Sequence[Disagreement]) -> QWidget:
        title = tr("Where people and {model} disagree most", model=both.model_name)
        rows = []
        for each in found:
            people = tr("{right} of {count}", right=each.right, count=each.responses)
            model = tr("Right") if each.model_is_right else tr("Wrong")
            rows.append((each.item[1], people, model, each.text[:300]))
        table = _fitted(title, (tr("Item"), tr("People right"), tr("Model"), tr("Text")), rows)
        table.activated.connect(lambda index: self.item_chosen.emit(found[index.row()].item))
        advice = Line(tr("Double-click one, or press Enter, to open it."), "muted")
        return card(Line(title, "heading"), advice, table)


def _notes(scores: Scores, benchmark: Benchmark) -> list[Message]:
    """Return the notes on the scores, except those that are only about another benchmark."""
    own = caveats([each for each in scores.results if each.benchmark == benchmark])
    return [each for each in scores.notes if each in own or each not in caveats(scores.results)]


def _own_items(scores: Scores, benchmark: Benchmark) -> QWidget:
    results = [each for each in scores.results if each.benchmark == benchmark]
    titles = [say(each.title) for each in results]
    for each in (each for each in scores.pilots if each.benchmark == benchmark):
        results.append(each)
        titles.append(tr("Pilot, no part of the baseline ({condition})", condition=each.setting))
    measures = list(dict.fromkeys(measure for each in results for measure in each.measures))
    title = tr("Each on its own items, which may differ")
    rows = []
    for who, each in zip(titles, results, strict=True):
        score, narrow = each.score, each.ci95_these_items
        these_items = interval_text(narrow) if narrow and not score.too_few else ""
        others = (measure_text(key, each.measures[key]) if key in each.measures else "" for key in measures)
        rows.append((who, score.n, percent(score.score), say(interval_of(score)), these_items, *others))
    columns = (tr("Who"), "n", tr("Score"), tr("95% interval"), tr("For these items"), *map(name, measures))
    key = tr("Answer key: {hash}", hash=", ".join(dict.fromkeys(each.key_hash[:12] for each in results)))
    return card(label(title, "heading"), _fitted(title, columns, rows), Line(key, "muted"))


def _breakdowns(found: Breakdowns) -> Iterator[QWidget]:
    for part in found.parts:
        bars = ScoreBars([(say(each.name), each.score) for each in part.shares])
        yield card(Line(say(part.title), "heading"), bars)
    title = tr("Each subject’s score")
    rows = [
        (code, percent(right / count), tr("{right} of {count}", right=right, count=count))
        for code, (right, count) in found.by_subject.items()
    ]
    yield card(label(title, "heading"), _fitted(title, (tr("Subject"), tr("Score"), tr("Right")), rows))


def _flow(flow: Flow) -> QWidget:
    steps = [
        (column(label(str(count), "title"), Line(say(step), "muted"), spacing=0), 1)
        for step, count in flow.steps
    ]
    return card(label(tr("Participant flow"), "heading"), row(*steps), hint(say(HOW_TO_READ)))


def _published(found: Sequence[Published]) -> Iterator[QWidget]:
    if rows := [(each.model, f"{each.score:.2%}", each.setting, each.source) for each in found]:
        title = tr("Published scores, on other items")
        table = _fitted(title, (tr("Model"), tr("Score"), "", tr("Source")), rows)
        yield card(label(title, "heading"), table)
