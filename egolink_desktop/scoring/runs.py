"""This module says what a reader must know of models' runs, and which items those runs cast doubt on."""

from collections import Counter
from collections.abc import Iterable, Iterator

from egolink_desktop.model.conditions import shown_in
from egolink_desktop.model.counting import VOID
from egolink_desktop.model.errors import Message
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.names import name_of
from egolink_desktop.model.work import MODEL_CONDITION, MUTED, TEXT_ONLY, Answer
from egolink_desktop.scoring.record import Record
from egolink_desktop.study.assignments import items_for_models
from egolink_desktop.study.runs import all_runs

MODEL_MARKS = ("model_text_alone", "model_needs_sound")


def run_caveats(record: Record) -> Iterator[Message]:
    given = [each for each, reason in record.count.answers if each.role == "model" and reason not in VOID]
    done = {(each.who, each.item_id, each.condition) for each in given}
    runs = all_runs(record.study)
    wanted = items_for_models(record.study) if runs else ()
    for name, run in runs.items():
        if left := sum((name, e, each) not in done for e in wanted for each in run.conditions.get(e[0], ())):
            yield Message(
                "The run of {model} is unfinished. Items still to do, which are not scored: {count}",
                model=name,
                count=left,
            )
    asked = grouped(record.questions.keys() - record.facts.support, lambda item: item[0])
    imported = (
        each for each, _ in record.count.answers if each.role == "model" and each.condition == MODEL_CONDITION
    )
    for name, benchmark in dict.fromkeys((each.who, each.benchmark) for each in imported):
        if left := sum((name, item, MODEL_CONDITION) not in done for item in asked.get(benchmark, ())):
            yield Message(
                "{model} is scored without the questions that were added or changed after its run was imported: "
                "{count}. Import the run again.",
                model=name,
                count=left,
            )
    for (name, condition), count in Counter(
        (each.who, each.condition) for each in given if each.lacks
    ).items():
        yield Message(
            "{model} had no sound where people did ({condition}), so it got less than they did. Items: {count}",
            model=name,
            condition=name_of(condition),
            count=count,
        )


def model_marks(record: Record, answers: Iterable[Answer]) -> set[tuple[ItemId, str]]:
    """Return the questions that some model answers from text alone, and those that one answers only with sound."""
    marks = set()
    asked_here = (each for each in answers if each.front_end == "run" and not each.lacks)
    for (_, item), own in grouped(asked_here, lambda each: (each.who, each.item_id)).items():
        right = [e.condition for e in own if (seen := record.judge.answer(item, e.choice)) and seen.success]
        if TEXT_ONLY in right:
            marks.add((item, "model_text_alone"))
        if (
            right
            and all(shown_in(e).sound for e in right)
            and any(e.condition.startswith(MUTED) for e in own)
        ):
            marks.add((item, "model_needs_sound"))
    return marks
