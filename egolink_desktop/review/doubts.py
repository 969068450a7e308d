"""This module finds what marks each item, how people answered it, and how the organizer corrected it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.counting import VOID
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import (
    ItemId,
    Question,
    Task,
    TaskKey,
    choice_text,
    is_usable,
)
from egolink_desktop.model.progress import Progress, unwatched, watched
from egolink_desktop.model.work import TEXT_ONLY, Answer
from egolink_desktop.scoring.baselines import same_choice
from egolink_desktop.scoring.record import Record
from egolink_desktop.scoring.runs import model_marks
from egolink_desktop.study import items, keys
from egolink_desktop.study.answers import answers_at, not_void
from egolink_desktop.study.file import Study
from egolink_desktop.study.problems import problem_kinds

Marks = dict[
    ItemId, list[str]
]  # words that `name_of` knows; a clip that no item shows has an empty benchmark
DOUBTS = ("disputed", "text_alone", "flagged_by_subject")


@dataclass(frozen=True)
class Examined:
    """This is a task, or a question with its repeats. Answers are indexes in the first of `questions`."""

    benchmark: Benchmark
    items: Sequence[ItemId]
    questions: Sequence[Question]  # empty for a task
    task: Task | None
    key: int | str | TaskKey | None  # text where it is none of the choices
    imported_key: int | str | None
    with_clip: Counter[int | None]
    text_only: Counter[int | None]
    flags: Sequence[tuple[str, str]]  # subject and what they said
    dropped: str | None  # the reason
    correction: str | None  # the reason

    @property
    def clip(self) -> str:
        return self.task.clip if self.task else self.questions[0].clip


def _agreed(answers: Counter[int | None]) -> int | None:
    """Return the answer given by two or more, and in more than half of the responses."""
    return next((answer for answer, n in answers.items() if n > max(1, answers.total() / 2)), None)


def _answers(
    benchmark: Benchmark, questions: Sequence[Question], made: Iterable[Answer], excluded: Set[str]
) -> tuple[Counter[int | None], Counter[int | None]]:
    """Count the answers with the clip, and from text alone. Each subject has one voice in either."""
    voices: dict[tuple[str, bool], int | None] = {}
    for each in made:
        if each.kind == "scored" and each.who not in excluded and questions:
            answer = None if each.choice is None else same_choice(benchmark, each.choice, questions[0])
            voices.setdefault((each.who, each.condition == TEXT_ONLY), answer)
    with_clip, text_only = (
        Counter(answer for (_, blind), answer in voices.items() if blind == side) for side in (False, True)
    )
    return with_clip, text_only


def stored_marks(study: Study, shown: Mapping[ItemId, str]) -> Marks:
    """Return the marks that need no answers read: the last check's problems, corrections and drops."""
    marks: Marks = defaultdict(list)
    on_clip = grouped(shown, shown.__getitem__)
    for kind, benchmark, item in problem_kinds(study):
        for marked in [(benchmark, item)] if benchmark else on_clip.get(item, [("", item)]):
            marks[marked].append(kind)
    for kind, own in (("corrected", keys.corrections(study)), ("dropped", keys.dropped_items(study))):
        for marked in own:
            marks[marked].append(kind)
    return marks


def doubts(study: Study, progress: Progress = unwatched) -> tuple[Marks, set[str]]:
    """Return what people's and models' answers say against items, and the subjects whose answers do not count."""
    record, benchmarks = Record(study), study.benchmarks
    excluded = {code for code in record.subjects if record.is_lost(code)}
    given = [each for each, reason in record.count.answers if reason not in VOID]
    made = grouped((each for each in given if each.role == "subject"), lambda each: each.item_id)
    marks: Marks = defaultdict(list)
    for item, own in made.items():
        if any(each.flag is not None and each.kind != "attention" for each in own):
            marks[item].append("flagged_by_subject")
    answered = (each for item, each in record.questions.items() if item in made)
    alike = grouped(answered, lambda each: record.facts.repeats.get(each.item, each.item))
    known = keys.question_keys(study)
    for repeats in watched(list(alike.values()), progress):
        first, key = repeats[0], known.get(repeats[0].item)
        benchmark = benchmarks[first.benchmark]
        with_clip, text_only = _answers(
            benchmark, repeats, (each for question in repeats for each in made[question.item]), excluded
        )
        right = same_choice(benchmark, key, first) if key and is_usable(key) else None
        if key is not None and _agreed(with_clip) not in (None, right):
            marks[first.item].append("disputed")
        if right is not None and _agreed(text_only) == right:
            marks[first.item].append("text_alone")
    for item, mark in model_marks(record, given):
        marks[item].append(mark)
    return marks, excluded


def examine(study: Study, item: ItemId, excluded: Set[str] = frozenset()) -> Examined:
    benchmark, task, questions = study.benchmarks[item[0]], None, []
    if benchmark.is_task:
        task = items.get_task(study, item[1])
    else:
        first = items.get_question(study, *item)
        questions = [
            first,
            *(
                each
                for each in items.questions_on(study, first.clip)
                if each.wording == first.wording and each != first
            ),
        ]
    repeats = [each.item for each in questions] or [item]
    made = not_void(
        study, [each for own in repeats for each in answers_at(study, own) if each.role == "subject"]
    )

    def placed(key: keys.Key | None) -> int | str | None:
        if not isinstance(key, str):
            return None
        return questions[0].names.index(key) if key in questions[0].names else choice_text(key)

    return Examined(
        benchmark,
        repeats,
        questions,
        task,
        keys.key_of(study, item) if task else placed(keys.key_of(study, item)),
        placed(keys.key_of(study, item, "import")),
        *_answers(benchmark, questions, made, excluded),
        [(each.who, each.flag) for each in made if each.flag is not None],
        keys.dropped_items(study).get(item),
        keys.corrections(study).get(item),
    )
