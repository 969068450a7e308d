"""The one metric module: people and models are scored by these functions.

The names in `__all__` are public and keep working in later releases. `docs/scoring.md` has the method.
"""

from egolink_desktop.metrics._interval import Observation, interval
from egolink_desktop.metrics._questions import dimension_of
from egolink_desktop.metrics._summary import Score, episode_measures, summarize
from egolink_desktop.metrics._tasks import Verdict, judge_episode
from egolink_desktop.model.items import Call

__all__ = [
    "Call",
    "Observation",
    "Score",
    "Verdict",
    "dimension_of",
    "episode_measures",
    "interval",
    "judge_episode",
    "summarize",
]
