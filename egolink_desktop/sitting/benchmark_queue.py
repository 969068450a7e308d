"""This module tracks how far a subject has come through their items of each benchmark."""

from collections import Counter, deque
from collections.abc import Sequence, Set
from itertools import islice

from egolink_desktop.model.work import Assignment
from egolink_desktop.study import answers, assignments
from egolink_desktop.study.file import Study


class BenchmarkQueue:
    """This is a subject's queue in one benchmark. Attention checks count like other items, and practice apart."""

    def __init__(self, study: Study, queue: Sequence[Assignment], finished: Set[str]) -> None:
        self._study = study
        self.queue = queue
        self._left = deque(given for given in queue if given.id not in finished)
        self._totals = Counter(given.kind == "practice" for given in queue)
        self._done = Counter(given.kind == "practice" for given in queue if given.id in finished)

    def upcoming(self) -> Assignment | None:
        """Return the next unfinished item. The study is asked only about that one, so a long queue costs nothing."""
        while self._left and self._is_finished(self._left[0]):
            self._done[self._left.popleft().kind == "practice"] += 1
        return self._left[0] if self._left else None

    def _is_finished(self, given: Assignment) -> bool:
        own = [each for each in answers.answers_at(self._study, given.item_id) if each.role == "subject"]
        return bool(answers.answered(self._study, [each for each in own if each.assignment == given.id]))

    def ahead(self, count: int) -> list[Assignment]:
        """Return the first items that are left, as of the last call of `upcoming`."""
        return list(islice(self._left, count))

    def progress(self, *, practice: bool = False) -> tuple[int, int]:
        """Return how many items are done, and of how many, as of the last call of `upcoming`."""
        return self._done[practice], self._totals[practice]


def parts_of(study: Study, subject: str) -> dict[str, BenchmarkQueue]:
    queues: dict[str, list[Assignment]] = {}
    for given in assignments.queue(study, subject):
        queues.setdefault(given.benchmark, []).append(given)
    finished = answers.answered(study, answers.answers_of(study, "subject", subject))
    return {benchmark: BenchmarkQueue(study, queue, finished) for benchmark, queue in queues.items()}
