"""Runs a plan: several requests at once, with every reply stored as it comes."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from egolink_desktop.dialogue.endpoint import Endpoint, ServerError
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.progress import Cancelled, Progress, unwatched
from egolink_desktop.model.seats import TO_DO, SeatWork
from egolink_desktop.operations.history import headlines, moves_between
from egolink_desktop.seating.plan import Plan
from egolink_desktop.seating.taking import Keep, Taker
from egolink_desktop.study import history, seats
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.items import get_kit

# After this many items in a row that the server failed, it is taken to be down or wrongly set.
_MOST_FAILURES = 8


@dataclass
class Outcome:
    wanted: int
    finished: int = 0
    failures: list[Message] = field(default_factory=list)

    def lines(self) -> list[Message]:
        if not self.wanted:
            return [Message("Nothing is left to run.")]
        lines = [Message("Finished: {done:,} of {total:,}.", done=self.finished, total=self.wanted)]
        if self.finished < self.wanted:
            lines.append(Message("The rest are not scored, and stay to do. Run it again to go on."))
        causes = {str(each): each for each in self.failures}
        return lines + [
            Message("Failed {count} times: {cause}", count=count, cause=causes[cause])
            for cause, count in Counter(map(str, self.failures)).most_common(5)
        ]


def run_plan(study: Study, plan: Plan, progress: Progress = unwatched) -> Outcome:
    """Cancelling keeps what is finished, and an episode's turns so far."""
    outcome = Outcome(len(plan.now))
    if not plan.now:
        return outcome
    before, at = headlines(study), now()
    with study.writing():
        seats.put_seat(study, plan.name, plan.seat)
        seats.plan_work(study, plan.to_do)
        summary = Message("Ran {model}. Items to do: {count}", model=plan.name, count=len(plan.now))
        history.add_entry(study, history.Entry(at, "run", summary, is_late=history.has_responses(study)))
    try:
        with suppress(Cancelled):
            _work_through(study, plan, outcome, progress)
    finally:
        history.set_moves(study, at, moves_between(before, headlines(study)))
    return outcome


def _work_through(study: Study, plan: Plan, outcome: Outcome, progress: Progress) -> None:
    options, stop = plan.options, threading.Event()
    taker = Taker(
        plan.seat,
        Endpoint(options.address, plan.seat.model, stop, options.timeout),
        Endpoint(
            options.customer_address or options.address, plan.seat.customer_model, stop, options.timeout
        ),
        get_kit(study),
    )
    # Only this thread touches the study. A worker waits until its reply is stored before it asks again.
    news: SimpleQueue[tuple[SeatWork | Exception, threading.Event]] = SimpleQueue()

    def tell(what: SeatWork | Exception) -> None:
        news.put((what, stored := threading.Event()))
        while not (stored.wait(0.1) or stop.is_set()):
            pass

    def work(take: Callable[[Keep], None]) -> None:
        try:
            take(tell)
        except Exception as error:
            tell(error)

    left, running, failing = deque(plan.now), 0, 0
    try:
        while running or (left and failing < _MOST_FAILURES):
            progress(outcome.finished + len(outcome.failures), outcome.wanted)
            while left and running < options.workers and failing < _MOST_FAILURES:
                # Never joined, because a server can be silent for minutes after Cancel.
                threading.Thread(
                    target=work, args=[taker.prepare(study, left.popleft())], daemon=True
                ).start()
                running += 1
            try:
                what, stored = news.get(timeout=0.1)
            except Empty:
                continue
            if isinstance(what, SeatWork):
                seats.save_work(study, what)
                if what.status != TO_DO:
                    outcome.finished, running, failing = outcome.finished + 1, running - 1, 0
            elif isinstance(what, UserError):
                outcome.failures.append(what.message)
                running, failing = running - 1, failing + isinstance(what, ServerError)
            else:
                raise what
            stored.set()
    finally:
        stop.set()
        while not news.empty():  # replies that had come are not asked for again
            if isinstance(what := news.get()[0], SeatWork):
                seats.save_work(study, what)
                outcome.finished += what.status != TO_DO
