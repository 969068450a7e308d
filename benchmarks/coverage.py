"""How often the 95% interval holds the true rate, in seeded simulated studies.

A response is right when offset + subject's effect + clip's effect + noise > 0, all normal. The true rate over
every subject and clip is then known exactly. Each study draws new subjects and new clips.
"""

import argparse
import math
import random
from statistics import NormalDist, fmean

from egolink_desktop.metrics import Observation, interval

SUBJECT_SD, CLIP_SD = 0.3, 0.6  # beside noise of 1
# The number of items on each clip. Every subject answers every item.
DESIGNS = {"60 clips": [1] * 60, "10 unequal clips": [18, 12, 9, 6, 5, 3, 3, 2, 1, 1]}
CASES = [("60 clips", 0.7), ("60 clips", 0.95), ("10 unequal clips", 0.7), ("10 unequal clips", 0.95)]


def simulate(chance: random.Random, subjects: int, sizes: list[int], rate: float) -> list[Observation]:
    offset = NormalDist().inv_cdf(rate) * math.hypot(1, SUBJECT_SD, CLIP_SD)
    people = [(str(number), chance.gauss(0, SUBJECT_SD)) for number in range(subjects)]
    clips = [(str(number), chance.gauss(0, CLIP_SD), size) for number, size in enumerate(sizes)]
    return [
        Observation(f"{clip}/{item}", offset + skill + ease + chance.gauss(0, 1) > 0, clip, subject)
        for clip, ease, size in clips
        for item in range(size)
        for subject, skill in people
    ]


def wilson(study: list[Observation]) -> tuple[float, float]:
    """With one subject and one clip there is nothing to cluster by, which gives plain Wilson."""
    right, wrong = Observation("", True, ""), Observation("", False, "")
    return interval([right if each.success else wrong for each in study])


def coverage(intervals: list[tuple[float, float]], rate: float) -> tuple[float, float]:
    """The share that hold the rate, and their mean width."""
    return fmean(low <= rate <= high for low, high in intervals), fmean(high - low for low, high in intervals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="100 studies a row, not 1,000")
    studies = 100 if parser.parse_args().quick else 1000
    print("| Design | Accuracy | Subjects | Coverage | Mean width | Wilson's coverage | Wilson's width |")
    print("|---|---|---|---|---|---|---|")
    held = []
    for design, rate in CASES:
        for subjects in (3, 8, 20):
            chance = random.Random(f"{design} {rate} {subjects}")
            ours, plain = [], []
            for _ in range(studies):
                study = simulate(chance, subjects, DESIGNS[design], rate)
                ours.append(interval(study))
                plain.append(wilson(study))
            figures = (*coverage(ours, rate), *coverage(plain, rate))
            held.append(figures[0])
            print(f"| {design} | {rate:.0%} | {subjects} | {' | '.join(f'{each:.1%}' for each in figures)} |")
    if fmean(held) < 0.93:
        raise SystemExit("The interval holds the true rate too seldom.")


if __name__ == "__main__":
    main()
