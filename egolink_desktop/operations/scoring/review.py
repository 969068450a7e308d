"""Looking through the items: what marks each, how people answered it, and the organizer's corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace

from egolink_desktop.metrics._task_audit import audit_task
from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import Call, ItemId, Kit, Question, QuestionKey, Task, TaskKey
from egolink_desktop.model.progress import Progress, unwatched, watched
from egolink_desktop.model.seats import SeatWork
from egolink_desktop.model.work import TEXT_ONLY, Attempt
from egolink_desktop.operations.history import Record, recorded
from egolink_desktop.operations.scoring.baselines import same_choice
from egolink_desktop.operations.scoring.exclusions import standings
from egolink_desktop.operations.scoring.seated import model_marks
from egolink_desktop.study import attempts, items, keys
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.problems import problem_kinds, store_problems, stored_problems
from egolink_desktop.study.seats import seat_work

Marks = dict[
    ItemId, list[str]
]  # words that `name_of` knows; a clip that no item shows has an empty benchmark
DOUBTS = ("disputed", "text_alone", "flagged_by_subject")
_UNSOUND_KEY = ("key_empty", "key_unknown_tool", "key_call_fails")


@dataclass(frozen=True)
class Examined:
    """A task, or a question with its repeats. Answers are indexes in the first of `questions`."""

    benchmark: Benchmark
    items: Sequence[ItemId]
    questions: Sequence[Question]  # empty for a task
    task: Task | None
    key: QuestionKey | TaskKey | None
    imported_key: QuestionKey | None
    with_clip: Counter[int | None]
    text_only: Counter[int | None]
    flags: Sequence[tuple[str, str]]  # subject and what they said
    dropped: str | None  # the reason
    correction: str | None  # the reason

    @property
    def clip(self) -> str:
        return self.task.clip if self.task else self.questions[0].clip


def _agreed(answers: Counter[int | None]) -> int | None:
    """The answer given by two or more, and in more than half of the responses."""
    return next((answer for answer, n in answers.items() if n > max(1, answers.total() / 2)), None)


def _answers(
    benchmark: Benchmark, questions: Sequence[Question], made: Iterable[Attempt], excluded: Set[str]
) -> tuple[Counter[int | None], Counter[int | None]]:
    """With the clip, and from text alone. Each subject has one voice in either."""
    by_item, voices = {each.item: each for each in questions}, dict[tuple[str, bool], int | None]()
    for each in made:
        given = each.assignment
        if given.kind == "scored" and given.subject not in excluded and questions:
            answer = (
                None
                if each.choice is None
                else same_choice(benchmark, each.choice, by_item[given.item_id], questions[0])
            )
            voices.setdefault((given.subject, given.condition == TEXT_ONLY), answer)
    with_clip, text_only = (
        Counter(answer for (_, blind), answer in voices.items() if blind == side) for side in (False, True)
    )
    return with_clip, text_only


def excluded_subjects(study: Study, finished: Sequence[Attempt]) -> set[str]:
    return {code for code, standing in standings(study, finished).items() if standing.broken}


def stored_marks(study: Study, shown: Mapping[ItemId, str]) -> Marks:
    """Those that need no responses read: the last check's problems, corrections and drops. `shown` has items' clips."""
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
    """What people's and models' answers say against items, and the subjects whose answers do not count."""
    finished, benchmarks, known = (
        attempts.finished_attempts(study),
        study.benchmarks,
        keys.question_keys(study),
    )
    excluded, made = (
        excluded_subjects(study, finished),
        grouped(finished, lambda each: each.assignment.item_id),
    )
    marks: Marks = defaultdict(list)
    for item, own in made.items():
        if any(each.flag is not None and each.assignment.kind != "attention" for each in own):
            marks[item].append("flagged_by_subject")
    answered = (each for each in items.all_questions(study) if each.item in made)
    for repeats in watched(list(grouped(answered, lambda each: each.wording).values()), progress):
        first, key = repeats[0], known.get(repeats[0].item)
        benchmark = benchmarks[first.benchmark]
        with_clip, text_only = _answers(
            benchmark, repeats, (each for question in repeats for each in made[question.item]), excluded
        )
        right = same_choice(benchmark, key, first, first) if isinstance(key, int) else None
        if key is not None and _agreed(with_clip) not in (None, right):
            marks[first.item].append("disputed")
        if right is not None and _agreed(text_only) == right:
            marks[first.item].append("text_alone")
    seated = seat_work(study)
    asked = {each.item: each for each in items.all_questions(study)} if seated else {}

    def is_right(work: SeatWork) -> bool:
        key, question = known.get(work.item_id), asked[work.item_id]
        answers = (
            same_choice(benchmarks[work.benchmark], each, question, question)
            for each in (key, work.choice)
            if isinstance(each, int)
        )
        return list(Counter(answers).values()) == [2]

    for item, mark in model_marks((each for each in seated if each.item_id in known), is_right):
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
    made, key = attempts.attempts_at(study, repeats), keys.key_of(study, item)
    return Examined(
        benchmark,
        repeats,
        questions,
        task,
        keys.task_key_of(key) if isinstance(key, dict) else key,
        None if task else keys.key_of(study, item, "import"),
        *_answers(benchmark, questions, made, excluded),
        [(each.assignment.subject, each.flag) for each in made if each.flag is not None],
        keys.dropped_items(study).get(item),
        keys.corrections(study).get(item),
    )


def _require(reason: str) -> str:
    if not reason.strip():
        raise UserError("give a reason, which the report will state")
    return reason.strip()


def correct_key(study: Study, found: Examined, choice: int, reason: str) -> Record:
    """Of the question and all its repeats."""
    shown = found.questions[0]
    corrected = {each.item: same_choice(found.benchmark, choice, shown, each) for each in found.questions}
    with recorded(
        study, "key", _require(reason), Message("The key of {id} was changed.", id=shown.id)
    ) as record:
        old = shown.choices[found.key] if isinstance(found.key, int) else found.key
        record.rows = [RowChange("keys", shown.item, old, shown.choices[choice])]
        keys.add_keys(study, corrected, "correction", reason.strip())
        others = (each for each in stored_problems(study, shown.item) if each.kind != "key_not_a_choice")
        store_problems(study, list(others), shown.item)
    return record


def replay_faults(task: Task, calls: Sequence[Call], kit: Kit) -> list[Message]:
    """Why these calls cannot be the task's key."""
    return [
        each.message for each in audit_task(task, TaskKey(tuple(calls)), kit) if each.kind in _UNSOUND_KEY
    ]


def correct_task_key(study: Study, task: Task, calls: Sequence[Call], reason: str) -> Record:
    kit, old = items.get_kit(study), keys.key_of(study, task.item)
    if faults := replay_faults(task, calls, kit):
        raise UserError("{cause}", cause=faults[0])
    key = replace(keys.task_key_of(old), calls=tuple(calls)) if old else TaskKey(tuple(calls))
    with recorded(
        study, "key", _require(reason), Message("The key of {id} was changed.", id=task.id)
    ) as record:
        record.rows = [RowChange("keys", task.item, old, keys.plain_key(key))]
        keys.add_keys(study, {task.item: key}, "correction", reason.strip())
        store_problems(study, problems := audit_task(task, key, kit), task.item)
        items.flag_tasks(study, {task.id: bool(problems)})
    return record


def drop(study: Study, found: Examined, reason: str) -> Record:
    with recorded(study, "drop", _require(reason), Message("Dropped {id}.", id=found.items[0][1])) as record:
        for item in found.items:
            keys.drop_item(study, item, reason.strip())
    return record


def restore(study: Study, found: Examined) -> Record:
    with recorded(study, "drop", summary=Message("Restored {id}.", id=found.items[0][1])) as record:
        for item in found.items:
            keys.restore_item(study, item)
    return record
