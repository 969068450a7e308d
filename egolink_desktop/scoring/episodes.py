"""This module lists everyone's episodes for the organizer, with verdicts, reasons and tool choices."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.metrics.task_explanation import explain_episode
from egolink_desktop.model.errors import Message
from egolink_desktop.model.events import Event, PlayerAct
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.work import Outcome
from egolink_desktop.report.results import HUMANS, SIMULATED
from egolink_desktop.scoring.judging import Judge, JudgedEpisode
from egolink_desktop.scoring.scorer import Scorer
from egolink_desktop.study.file import Study


@dataclass(frozen=True)
class Played:
    who: str  # a subject's code or a model's name
    side: str  # `HUMANS`, `SIMULATED` or the model's name
    judged: JudgedEpisode
    outcome: Outcome = "done"

    @property
    def task(self) -> str:
        return self.judged.episode.task


def played_episodes(study: Study, progress: Progress = unwatched) -> tuple[Judge, list[Played]]:
    scorer, simulated, played = Scorer.of(study, progress), study.settings.simulated_people, []
    for answer, _, _, episode, _ in scorer.judged:
        side = answer.who if answer.role == "model" else SIMULATED if answer.who in simulated else HUMANS
        played += [Played(answer.who, side, episode, answer.outcome or "done")] if episode else []
    return scorer.judge, sorted(played, key=lambda each: each.side not in (HUMANS, SIMULATED))


def explanation(judge: Judge, played: Played) -> list[Message]:
    task = judge.tasks[played.task]
    key, calls = judge.task_key(task.id).calls, played.judged.episode.calls
    reasons = explain_episode(task.domain, judge.kit.databases[task.database], key, calls)
    if played.outcome != "done":
        return [Message("The task was skipped or ran out of time, which counts as a failure."), *reasons]
    return reasons or [Message("Every call of the key was made, and the final state is the key's.")]


def tool_choices(played: Sequence[Played]) -> tuple[list[str], dict[str, list[float]]]:
    """Return the sides, and each tool's mean calls an episode by side, on the tasks that every side attempted."""
    sides = grouped(played, lambda each: each.side)
    shared = set.intersection(*({each.task for each in side} for side in sides.values())) if sides else set()
    compared = [[each.judged.episode for each in side if each.task in shared] for side in sides.values()]
    counts = [Counter(call.tool for episode in episodes for call in episode.calls) for episodes in compared]
    return list(sides), {
        tool: [count[tool] / len(episodes) for count, episodes in zip(counts, compared, strict=True)]
        for tool, _ in sum(counts, Counter()).most_common()
    }


def clip_time_at(events: Sequence[Event], position: int) -> float | None:
    """Return where the subject had last played, paused or sought the clip by then."""
    acts = (event for event in reversed(events[: position + 1]) if isinstance(event, PlayerAct))
    return next((act.time for act in acts), None)
