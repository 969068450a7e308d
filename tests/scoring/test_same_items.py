"""People beside models on the items that both took, and the same numbers in a notebook."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import egolink_desktop
from tests.organizer import STUDY
from tests.whole_study.test_copies_and_clocks import FIXTURES


@pytest.fixture
def misleading(organizer):
    """People lead on their own items, and the model leads on those same items."""
    organizer("import", organizer.questions(numbers=range(1, 9)))
    organizer.respond("S1", "AAAB")
    organizer.respond("S2", "AABA", "r2.csv")
    organizer.take(
        "m.csv", "id,answer\n" + "".join(f"q{n},{x}\n" for n, x in enumerate("AAAABBBB", 1)), "--model", "m"
    )
    return organizer


def test_the_same_items_come_first(misleading):
    assert misleading.scores() == {"humans": (8, 0.75), "m": (8, 0.5)}
    [both] = misleading("score", "--json").json["comparisons"]
    assert [both[name] for name in ("model", "items", "people", "model_score", "difference")] == [
        "m",
        4,
        0.75,
        1.0,
        -0.25,
    ]
    lead = "People 75.0%, m 100.0%. The difference is −25.0 points"
    assert (
        f"on the same 4 items: {lead}" in misleading("score").out.splitlines()[1]
        and "do not tell them apart" in misleading("score").out
    )
    report = misleading.report()
    assert report.index(lead) < report.index("<h2>The baseline")


@pytest.mark.parametrize("code_page", ["cp1252", "gbk"])
def test_a_difference_keeps_its_sign_in_a_code_page_without_the_minus(misleading, code_page):
    command = [sys.executable, "-m", "egolink_desktop", "score", str(STUDY)]
    settings = os.environ | {"PYTHONIOENCODING": code_page}
    printed = subprocess.run(command, env=settings, capture_output=True, check=True).stdout.decode(code_page)
    assert "The difference is -25.0 points" in printed
    assert "\\u" not in printed


def test_a_notebook_gets_what_the_commands_print(misleading):
    study, printed = egolink_desktop.open_study(str(STUDY)), misleading("score", "--json").json
    assert (study.scores(), study.comparisons()) == (printed["results"], printed["comparisons"])
    assert study.people() == misleading("people", "--json").json["people"]
    misleading("export", "responses", "r.json")
    assert study.responses() == json.loads(Path("r.json").read_text("utf-8"))
    assert (
        egolink_desktop.evaluate("q.jsonl", "m.csv")
        == misleading.egolink("evaluate", "q.jsonl", "m.csv", "--json").json
    )


def test_a_notebook_needs_no_qt_and_leaves_an_old_study_as_it_is(tmp_path):
    old = Path(shutil.copy(FIXTURES / "format-1.egolink", tmp_path))
    before = old.read_bytes()
    code = (
        "import sys, egolink_desktop as e; s = e.open_study(sys.argv[1]); assert s.scores() and "
        "s.segments()[0]['emotion']; assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, old], check=True)
    assert old.read_bytes() == before and list(tmp_path.glob("format-1*")) == [old]
