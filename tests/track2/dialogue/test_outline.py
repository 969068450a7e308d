import json

import pytest

from egolink_desktop.formats.kit import read_kit
from egolink_desktop.formats.text import Reading
from egolink_desktop.track2.dialogue.outline import branch, outline
from egolink_desktop.track2.dialogue.script import script_of

PLAIN = """\
Please check the price.
 If it is above 4.5, please find the sweet ones.
  Add the cheapest.
   If several are tied, add them all.
 Otherwise, please add that bottle.
Then tell me the total."""
NESTED = """\
Please determine:
 if it is from France, add it;
 otherwise, please check the bottle beside it.
  If that is sweet, add it.
  If not, add nothing."""
OUTER = """\
Is it dear?
 If so, please check its tax rate.
  If that is low, add one.
 Otherwise, add two."""


@pytest.mark.parametrize("laid_out", [PLAIN, NESTED, OUTER])
def test_branches_stand_under_their_condition(laid_out):
    lines = outline(" ".join(laid_out.split()))
    assert "\n".join(" " * line.depth + line.text for line in lines) == laid_out


def test_a_branch_is_struck_with_its_tie_rule_and_without_its_alternative():
    assert branch(outline(" ".join(PLAIN.split())), 1) == range(1, 4)
    assert branch(
        outline("Next, if it is dear, add one. If two tie, add both. Otherwise, stop."), 0
    ) == range(2)


def test_no_real_request_loses_a_word(real_kit):
    for task in read_kit(real_kit, Reading()).tasks:
        for step in script_of(task.instruction):
            assert " ".join(line.text for line in outline(step)) == step
            assert "Please Directly" not in step


def test_scripts_are_exported_as_they_are_read(egolink, demo, tmp_path):
    egolink("export", demo, "scripts", tmp_path / "scripts.json")
    rows = [
        row for row in json.loads((tmp_path / "scripts.json").read_text("utf-8")) if row["id"] == "kitchen1/1"
    ]
    assert [(row["step"], row["depth"], row["text"].split()[0]) for row in rows] == [
        (1, 0, "My"),
        (1, 0, "Please"),
        (1, 1, "If"),
        (1, 1, "Otherwise,"),
        (2, 0, "Finally,"),
    ]
