"""This module holds scores from papers and leaderboards.

They are on other items, so no table mixes them with a study's.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Published:
    benchmark: str
    model: str
    score: float
    source: str
    setting: str = ""  # the track or split
