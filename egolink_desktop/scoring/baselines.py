"""This module works out what responses show besides a score: votes, agreement, times, and models beside them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from statistics import quantiles

from egolink_desktop.metrics import Undefined, fleiss_kappa, krippendorff_alpha, paired_difference
from egolink_desktop.metrics.agreement import or_why_not
from egolink_desktop.metrics.difference import contrast
from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import Question, choice_text
from egolink_desktop.report.findings import Baseline, Vote
from egolink_desktop.report.results import Comparison, Effect, Result, reading_order
from egolink_desktop.scoring.judging import Judge
from egolink_desktop.scoring.scorer import Judged, Scorer


def same_choice(benchmark: Benchmark, choice: str, question: Question) -> int:
    """Return the place in this question of a choice that was made in it, or in a repeat of it.

    Where answers are judged by text, identical choices are one answer.
    """
    if not benchmark.judged_by_text and choice in question.names:
        return question.names.index(choice)
    text = choice_text(choice)
    if text in question.choices:
        return question.choices.index(text)
    return [each.casefold().split() for each in question.choices].index(text.casefold().split())


def answers_to(question: Question, judge: Judge, responses: Sequence[Judged]) -> list[int | None]:
    """Return the places of the chosen answers in a question, with None for a skip or a time-out."""
    benchmark = judge.benchmarks[question.benchmark]
    choices = (each.answer.choice for each in responses)
    return [None if each is None else same_choice(benchmark, each, question) for each in choices]


def _vote(units: Sequence[Sequence[Judged]], ratings: Sequence[Sequence[int | None]]) -> Vote | None:
    """Take a majority vote on each question. A skip casts no vote, and a tie is wrong."""
    items = right = ties = 0
    for unit, answers in zip(units, ratings, strict=True):
        if len(unit) < 2:
            continue
        items += 1
        top = Counter(answer for answer in answers if answer is not None).most_common(2)
        if len(top) == 2 and top[0][1] == top[1][1]:
            ties += 1
        elif top:
            winner = unit[answers.index(top[0][0])].observation
            right += bool(winner and winner.success)
    return Vote(items, right, ties) if items else None


def beside(scorer: Scorer, people: Result, models: Sequence[Result]) -> list[Comparison]:
    """Compare people with each model. An item that a run has no row for is wrong in its own score, and not compared."""
    found, taken = [], {each.item for each in people.observations}
    for model in models:
        if model.benchmark != people.benchmark or (model.is_run_here and model.condition != people.condition):
            continue
        own = scorer.runs[model.benchmark.name, model.condition, model.who]
        missing = {each.answer.item for each in own if each.answer.outcome == "missing"}
        answered = [each for each in model.observations if each.item in taken and each.item not in missing]
        with suppress(Undefined):
            paired = paired_difference(people.observations, answered)
            found.append(Comparison(people, model, paired, {each.item: each for each in answered}))
    return found


def effects(people: Sequence[Result]) -> list[Effect]:
    found = []
    for own in grouped(sorted(people, key=reading_order), lambda each: (each.benchmark, each.who)).values():
        for usual, varied in combinations(own, 2):
            with suppress(Undefined):
                found.append(Effect(varied, usual, contrast(varied.observations, usual.observations)))
    return found


def _baseline(scorer: Scorer, result: Result, group: Sequence[Judged]) -> Baseline:
    judge, repeats = scorer.judge, scorer.record.facts.repeats
    units = list(grouped(group, lambda each: repeats.get(each.answer.item_id, each.answer.item_id)).values())
    times = [each.answer.seconds for each in group if each.answer.seconds is not None]
    vote, agreement = None, {}
    if not result.benchmark.is_task:
        ratings = [answers_to(judge.questions[unit[0].answer.item_id], judge, unit) for unit in units]
        vote = _vote(units, ratings)
        agreement = {
            "alpha": or_why_not(lambda: krippendorff_alpha(ratings)),
            "kappa": or_why_not(lambda: fleiss_kappa(ratings)),
        }
    return Baseline(
        result,
        [len(unit) for unit in units],
        list(Counter(each.answer.who for each in group).values()),
        Counter(str(each.answer.outcome) for each in group),
        quantiles(times, method="inclusive") if len(times) > 1 else times * 3,
        len(times),
        vote,
        agreement,
    )


def baselines(scorer: Scorer) -> list[Baseline]:
    cells = scorer.cells
    return [
        _baseline(scorer, each, cells[each.benchmark.name, each.condition, each.who])
        for each in sorted(scorer.people, key=reading_order)
    ]
