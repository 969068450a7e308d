"""Scores from papers and leaderboards. They are on other items, so they never stand in one table with a study's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Published:
    benchmark: str
    model: str
    score: float
    source: str
    setting: str = ""  # the track or split
