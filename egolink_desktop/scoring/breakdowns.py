"""This module takes people's scores apart: by subject, confidence, questionnaire and where a model differs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from egolink_desktop.metrics.difference import successes_by_item
from egolink_desktop.metrics.intervals import Sample
from egolink_desktop.metrics.summary import score_of
from egolink_desktop.model.errors import Message
from egolink_desktop.model.grouping import grouped
from egolink_desktop.report.breakdowns import Breakdown, Breakdowns, Disagreement, Share
from egolink_desktop.report.results import Comparison, Result, reading_order
from egolink_desktop.scoring.judging import Judge
from egolink_desktop.scoring.scorer import Scorer
from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import milestones
from egolink_desktop.study.protocol import protocol_history, used_protocols

_FEWEST_SUBJECTS = 5  # a smaller group of the questionnaire could be told apart
_MOST_DISAGREEMENTS = 20


def _shares(people: Result, sample: Sample, names: Sequence[str]) -> list[Share]:
    """Score people's responses by group. `names` has each response's group, and is empty for one that is in none."""
    places = grouped((place for place, name in enumerate(names) if name), names.__getitem__)
    return [
        Share(
            Message("{word}", word=name),
            score_of(sample.part(own)),
            len({people.observations[place].subject for place in own}),
        )
        for name, own in sorted(places.items())
    ]


def questionnaire_groups(study: Study, subjects: Iterable[str]) -> dict[str, dict[str, str]]:
    """Return the options that subjects chose, by question and subject.

    Nothing that was typed is among them, and no option that fewer than five of these subjects chose.
    """
    protocols = (*used_protocols(study).values(), *(each.protocol for each in protocol_history(study)))
    queries = (query for own in protocols for query in own.sitting.questionnaire)
    offered = {(query.text, option) for query in queries for option in query.options}
    answers = {code: milestones(study, code).get("questionnaire", {}) for code in subjects}
    said = [(*pair, code) for code, own in answers.items() for pair in own.items()]
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for (text, option), own in grouped(said, lambda each: each[:2]).items():
        if (text, option) in offered and len(own) >= _FEWEST_SUBJECTS:
            found[text] |= {code: option for *_, code in own}
    return dict(found)


def breakdowns(study: Study, scorer: Scorer) -> list[Breakdowns]:
    found = []
    for people in sorted(scorer.people, key=reading_order):
        answers = questionnaire_groups(study, sorted({each.subject for each in people.observations}))
        made = scorer.cells[people.benchmark.name, people.condition, people.who]
        sample = Sample.of(people.observations)
        confidences = [str(each.answer.confidence or "") for each in made]
        names = {Message("Confidence, from 1 (a guess) to 5 (certain)"): confidences}
        for text, chosen in answers.items():
            names[Message("{word}", word=text)] = [
                chosen.get(each.subject, "") for each in people.observations
            ]
        by_subject = sorted(grouped(people.observations, lambda each: each.subject).items())
        tallies = {code: (sum(each.success for each in own), len(own)) for code, own in by_subject}
        shares = [Breakdown(title, _shares(people, sample, own)) for title, own in names.items() if any(own)]
        found.append(Breakdowns(people, tallies, shares))
    return found


def disagreements(judge: Judge, comparison: Comparison) -> list[Disagreement]:
    """Return the items on which people and a model disagree, the widest first and then those that most people took."""
    benchmark, model = comparison.people.benchmark, comparison.shared
    taken = successes_by_item(comparison.people.observations)
    gaps = {item: abs(sum(taken[item]) / len(taken[item]) - each.success) for item, each in model.items()}
    wide = (item for item in gaps if gaps[item] > 0.5)
    found = []
    for item in sorted(wide, key=lambda item: (-gaps[item], -len(taken[item]), item))[:_MOST_DISAGREEMENTS]:
        place, own = (benchmark.name, item), taken[item]
        text = judge.tasks[item].instruction if benchmark.is_task else judge.questions[place].text
        found.append(Disagreement(place, " ".join(text.split()), sum(own), len(own), model[item].success))
    return found
