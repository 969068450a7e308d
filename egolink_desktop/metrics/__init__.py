"""This package scores people and models alike.

The names in `__all__` are public and keep working in later releases. `docs/scoring.md` has the method.
"""

from egolink_desktop.metrics.agreement import Undefined, fleiss_kappa, krippendorff_alpha
from egolink_desktop.metrics.difference import Difference, paired_difference
from egolink_desktop.metrics.intervals import Observation, interval
from egolink_desktop.metrics.questions import dimension_of
from egolink_desktop.metrics.segments import segment_measures
from egolink_desktop.metrics.summary import Score, episode_measures, summarize
from egolink_desktop.metrics.tasks import Verdict, judge_episode
from egolink_desktop.model.items import Call
from egolink_desktop.model.segments import Segment

__all__ = [
    "Call",
    "Difference",
    "Observation",
    "Score",
    "Segment",
    "Undefined",
    "Verdict",
    "dimension_of",
    "episode_measures",
    "fleiss_kappa",
    "interval",
    "judge_episode",
    "krippendorff_alpha",
    "paired_difference",
    "segment_measures",
    "summarize",
]
