import random

import pytest

from egolink_desktop.metrics import Observation
from egolink_desktop.metrics.difference import contrast
from egolink_desktop.scoring.scores import analysis_of, scores_of
from tests.small_study import add_run, respond, small_study


def test_people_are_taken_apart_by_subject_and_confidence(tmp_path):
    with small_study(tmp_path / "s.egolink") as study:
        for item, letter, confidence in (("q1", "A", 5), ("q2", "B", 5), ("q3", "B", 1)):
            respond(study, "S4", item, letter, confidence=confidence)
        (found,) = analysis_of(study).breakdowns
    assert found.by_subject == {"S1": (3, 4), "S2": (2, 4), "S3": (1, 4), "S4": (1, 3)}
    assert [
        [(str(e.name), e.score.n, e.score.score, e.subjects) for e in part.shares] for part in found.parts
    ] == [
        [("1", 1, 0, 1), ("5", 2, 0.5, 1)],
    ]


def test_a_condition_s_effect_is_paired_by_item(tmp_path):
    """Unpaired, muted would seem better: it was given the easy question more often."""
    with small_study(tmp_path / "s.egolink") as study:
        for code in ("M1", "M2", "M3", "M4"):
            respond(study, code, "q1", "A", "muted")
        respond(study, "M5", "q2", "B", "muted")
        (effect,) = scores_of(study).effects
    assert (effect.varied.score.score, effect.usual.score.score) == (0.8, 0.5)
    assert (effect.paired.items, effect.paired.first, effect.paired.second) == (2, 0.5, pytest.approx(5 / 6))
    assert "−33.3 points (too few for an interval)" in str(effect.sentence)


@pytest.mark.parametrize(("gain", "least", "most"), [(0, 0, 5), (1.2, 90, 100)])
def test_in_simulation_a_real_effect_is_found_and_none_is_made_up(gain, least, most):
    chance, found = random.Random(1), 0
    for _ in range(100):
        clips, sides = [chance.gauss(0, 0.6) for _ in range(30)], ([], [])
        for subject in range(8):
            skill = chance.gauss(0, 0.3)
            for clip, ease in enumerate(clips):
                side = (subject + clip) % 2
                success = skill + ease + chance.gauss(gain * side, 1) > 0
                sides[side].append(Observation(str(clip), success, str(clip), f"S{subject}"))
        low, high = contrast(*sides).ci95
        found += not low <= 0 <= high
    assert least <= found <= most


def test_the_widest_disagreements_come_first(tmp_path):
    with small_study(tmp_path / "s.egolink") as study:
        add_run(study, "m", "BAAA")
        ((_, found),) = analysis_of(study).disagreements
    assert [(each.item[1], each.right, each.model_is_right) for each in found] == [
        ("q1", 3, False),
        ("q4", 0, True),
        ("q3", 1, True),
    ]
