"""What a protocol will cost its subjects, and how precise its result should be."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from egolink_desktop.metrics import Observation, interval
from egolink_desktop.model.benchmarks import Benchmark
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.work import Assignment
from egolink_desktop.operations.design.subject_queues import plan
from egolink_desktop.operations.design.waves import is_under_way
from egolink_desktop.study import clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.waves import all_waves

# Planning assumptions, not measurements: the screen and the manual say so.
QUESTION_SECONDS, TASK_SECONDS, START_SECONDS = 60, 600, 600
ACCURACY, SUBJECT_SPREAD, CLIP_SPREAD = 0.8, 0.4, 0.8  # spreads are standard deviations of the log odds
_SIMULATED_RESPONSES = 60_000


@dataclass(frozen=True)
class Precision:
    benchmark: Benchmark
    condition: str
    responses: int
    width: float  # of the whole 95% interval


@dataclass(frozen=True)
class Forecast:
    items: int
    pool: int
    most_items: int  # of any one subject
    hours: float
    precisions: list[Precision]


def _expected_width(seats: Sequence[tuple[str, str]], progress: Progress) -> float:
    chance, widths = random.Random(0), []
    for _ in range(min(60, max(2, _SIMULATED_RESPONSES // len(seats)))):
        progress(0, 0)
        skill = defaultdict[str, float](
            lambda: chance.gauss(math.log(ACCURACY / (1 - ACCURACY)), SUBJECT_SPREAD)
        )
        ease = defaultdict[str, float](lambda: chance.gauss(0, CLIP_SPREAD))
        low, high = interval(
            [
                Observation(
                    "", chance.random() < 1 / (1 + math.exp(-skill[subject] - ease[source])), source, subject
                )
                for subject, source in seats
            ]
        )
        widths.append(high - low)
    return fmean(widths)


def _seconds(protocol: Protocol, given: Assignment) -> float:
    usual = TASK_SECONDS if given.is_task else QUESTION_SECONDS
    return min(usual, protocol.items(given.benchmark).time_limit or usual)


def forecast(study: Study, protocol: Protocol, progress: Progress = unwatched) -> Forecast:
    planned, sources = (
        plan(
            study,
            protocol,
            progress,
            [wave for wave in all_waves(study) if is_under_way(study, wave) or wave.is_pilot],
        ),
        clips.sources(study),
    )
    source_of = {each.item: sources[each.clip] for each in planned.sample}
    seats, benchmarks = defaultdict(list), study.benchmarks
    for queue in planned.queues.values():
        for given in queue:
            if given.kind == "scored":
                seats[benchmarks[given.benchmark], given.condition].append(
                    (given.subject, source_of[given.benchmark, given.item])
                )
    longest = max(sum(_seconds(protocol, given) for given in queue) for queue in planned.queues.values())
    return Forecast(
        len(planned.sample),
        len(planned.pool),
        max(map(len, planned.queues.values())),
        (START_SECONDS + longest) / 3600,
        [Precision(*part, len(own), _expected_width(own, progress)) for part, own in sorted(seats.items())],
    )
