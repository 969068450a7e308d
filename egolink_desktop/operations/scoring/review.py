"""Items that deserve a second look, and the organizer's corrections."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.errors import Message
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import ItemId, Question, QuestionKey, task_item
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.work import TEXT_ONLY
from egolink_desktop.operations.history import recorded
from egolink_desktop.operations.scoring.baselines import answers_to, same_choice
from egolink_desktop.operations.scoring.scorer import Scorer, earliest_scored
from egolink_desktop.report.findings import Change, changes
from egolink_desktop.study import keys
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import RowChange

DISPUTED = Message("People agree on another answer")
TEXT_ALONE = Message("Answered from text alone")
FLAGGED = Message("Flagged")
CORRECTED = Message("Key corrected")
DROPPED = Message("Dropped")


@dataclass(frozen=True)
class Doubt:
    """A task, or a question with its repeats. Answers are indexes in the first of `questions`."""

    benchmark: Benchmark
    items: Sequence[ItemId]
    questions: Sequence[Question]  # empty for a task
    clip: str
    text: str
    reasons: Sequence[Message]
    key: QuestionKey | None
    imported_key: QuestionKey | None
    with_clip: Counter[int | None]
    text_only: Counter[int | None]
    flags: Sequence[tuple[str, str]]  # subject and what they said
    dropped: str | None  # the reason


@dataclass(frozen=True)
class Review:
    doubts: Sequence[Doubt]
    scores: Sequence[Change]  # under the imported key and the corrected one


def _agreed(answers: Counter[int | None]) -> int | None:
    """The answer given by two or more, and in more than half of the responses."""
    return next((answer for answer, n in answers.items() if n > max(1, answers.total() / 2)), None)


def review(study: Study, progress: Progress = unwatched) -> Review:
    scorer = Scorer.of(study, progress)
    imported, judge, dropped = scorer.as_imported(study), scorer.judge, keys.dropped_items(study)
    voices: dict[object, set[str]] = {}
    responses = []
    for each in earliest_scored(scorer.judged):
        given = each.attempt.assignment
        heard = voices.setdefault((judge.identity(each.item), given.condition == TEXT_ONLY), set())
        if given.subject not in heard and not scorer.standings[given.subject].broken:
            heard.add(given.subject)
            responses.append(each)
    answered = grouped(responses, lambda each: judge.identity(each.item))
    flagged = grouped(
        (e for e in scorer.judged if e.attempt.flag is not None and e.attempt.assignment.kind != "attention"),
        lambda each: judge.identity(each.item),
    )
    doubts = []
    every_item = [*judge.questions, *map(task_item, judge.tasks)]
    for identity, repeats in grouped(every_item, judge.identity).items():
        own = answered.get(identity, [])
        # The repeat that people were given comes first, since repeats' keys may differ.
        repeats.sort(key=lambda item: all(each.item != item for each in own))
        first, reasons = repeats[0], []
        benchmark = judge.benchmarks[first[0]]
        questions = [judge.questions[item] for item in repeats if item in judge.questions]
        key = judge.question_keys.get(first)
        with_clip, text_only = Counter[int | None](), Counter[int | None]()
        if questions:
            for each, answer in zip(own, answers_to(questions[0], judge, own), strict=True):
                (text_only if each.attempt.assignment.condition == TEXT_ONLY else with_clip)[answer] += 1
            right = same_choice(benchmark, key, questions[0], questions[0]) if isinstance(key, int) else None
            if key is not None and _agreed(with_clip) not in (None, right):
                reasons.append(DISPUTED)
            if right is not None and _agreed(text_only) == right:
                reasons.append(TEXT_ALONE)
        flags = [(e.attempt.assignment.subject, e.attempt.flag or "") for e in flagged.get(identity, ())]
        why = next((dropped[item] for item in repeats if item in dropped), None)
        changed = any(judge.question_keys.get(i) != imported.judge.question_keys.get(i) for i in repeats)
        states = ((FLAGGED, bool(flags)), (CORRECTED, changed), (DROPPED, why is not None))
        if reasons := reasons + [reason for reason, holds in states if holds]:
            text = questions[0].text if questions else judge.tasks[first[1]].instruction
            was = imported.judge.question_keys.get(first)
            clip = judge.clip_of(first)
            doubts.append(
                Doubt(
                    benchmark,
                    repeats,
                    questions,
                    clip,
                    text,
                    reasons,
                    key,
                    was,
                    with_clip,
                    text_only,
                    flags,
                    why,
                )
            )
    return Review(doubts, changes(imported.results(), scorer.results()))


def correct_key(study: Study, doubt: Doubt, choice: int, reason: str = "") -> None:
    """Of the question and all its repeats."""
    shown = doubt.questions[0]
    corrected = {each.item: same_choice(doubt.benchmark, choice, shown, each) for each in doubt.questions}
    with recorded(study, "key", reason, Message("The key of {id} was changed.", id=shown.id)) as record:
        old = shown.choices[doubt.key] if isinstance(doubt.key, int) else doubt.key
        record.rows = [RowChange("keys", shown.item, old, shown.choices[choice])]
        keys.add_keys(study, corrected, "correction", reason)


def drop(study: Study, doubt: Doubt, reason: str) -> None:
    with recorded(study, "drop", reason, Message("Dropped {id}.", id=doubt.items[0][1])):
        for item in doubt.items:
            keys.drop_item(study, item, reason)


def restore(study: Study, doubt: Doubt) -> None:
    with recorded(study, "drop", summary=Message("Restored {id}.", id=doubt.items[0][1])):
        for item in doubt.items:
            keys.restore_item(study, item)
