import csv
import hashlib
import re
from functools import partial
from pathlib import Path

import pytest

from egolink_desktop.metrics import Observation, summarize
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.segments import ClipNotes, LabelSet, Segment
from egolink_desktop.model.work import assignment
from egolink_desktop.report.results import PEOPLE
from egolink_desktop.review.corrections import correct_key
from egolink_desktop.review.doubts import examine
from egolink_desktop.study import answers, items
from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import reach
from egolink_desktop.study.notes import change_notes
from egolink_desktop.study.segments import change_segments
from egolink_desktop.track2.dialogue.conversation import Conversation
from tests.organizer import answer
from tests.small_study import respond

SECRET = "Marguerite"


def numbers(egolink, path):
    found = egolink("score", path, "--json").json
    del found["notes"]
    return found


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def lived_in(egolink, finished_demo):
    """The demo, with someone's name wherever it can be typed."""
    with Study.open(finished_demo) as study:
        respond(study, f"{SECRET}1", "Demo_1", "B", flag=f"{SECRET} objects")
        reach(study, f"{SECRET}1", "questionnaire", {"Name?": SECRET})
        study.settings.about = {"pay": SECRET}
        task = items.get_task(study, "retail1/1")
        attempt = answers.begin(study, assignment(f"{SECRET}1", *task.item, "scripted"))
        talk = Conversation(
            task, items.get_kit(study), "scripted", (), partial(answers.record, study, attempt)
        )
        talk.say(f"I am {SECRET}")
        talk.call("get_price", {"product_name": SECRET})
        answers.finish(study, attempt, "done", 9)
        own = LabelSet("annotator", "A01")
        change_segments(study, own, "A01", put=[Segment("s", "101/0", SECRET, "happy", 3, 6, 2, SECRET)])
        change_notes(study, own, "A01", {"101/0": ClipNotes(True, 1, "done", SECRET)})
        correct_key(study, examine(study, ("track1", "Demo_4")), 0, SECRET)
    egolink("exclude", finished_demo, "SIM-01", "--reason", SECRET)
    egolink("withdraw", finished_demo, "SIM-02")
    return finished_demo


def test_it_gives_the_same_numbers_and_nothing_of_anyone(egolink, lived_in, tmp_path):
    out = tmp_path / "out"
    assert "answer keys" in egolink("export", lived_in, "bundle", out).err
    assert numbers(egolink, out / "study.egolink") == numbers(egolink, lived_in)
    for file in out.iterdir():
        found = re.search(
            rf"{SECRET}|SIM-|simulated-[12]|speak Chinese|\d-\d\dT\d\d:|\.mp4|\.jpg|demo-files",
            file.read_text("latin-1"),
        )
        assert not found, (file.name, found)
    sums = dict(line.split("  ")[::-1] for line in (out / "SHA256SUMS").read_text("utf-8").splitlines())
    assert sums == {
        file.name: hashlib.sha256(file.read_bytes()).hexdigest()
        for file in out.iterdir()
        if file.name != "SHA256SUMS"
    }
    egolink("report", out / "study.egolink", tmp_path / "r.html")


def test_its_tables_give_the_scores_and_every_column_is_explained(egolink, lived_in, tmp_path):
    egolink("export", lived_in, "bundle", out := tmp_path / "out")
    counted = [row for row in rows(out / "responses.csv") if row["counted"] == "1"]
    cells = grouped(counted, lambda row: (row["benchmark"], row["condition"], row["who"]))
    for result in numbers(egolink, lived_in)["results"]:
        if result["who"] in PEOPLE and result["benchmark"] != "e3":
            own = cells.pop((result["benchmark"], result["condition"], result["who"]))
            again = summarize(
                [Observation(e["id"], e["success"] == "1", e["source"], e["subject"]) for e in own]
            )
            assert (again.n, again.score, list(again.ci95)) == (result["n"], result["score"], result["ci95"])
    assert not cells
    explained = (out / "README.md").read_text("utf-8")
    for file in out.glob("*.csv"):
        for column in (table := rows(file))[0]:
            assert f"| `{column}` |" in explained.partition(f"## `{file.name}`")[2].partition("##")[0]
            assert any(row[column] for row in table), column


def test_rules_drop_outs_and_checks_come_out_the_same(organizer):
    organizer("import", organizer.questions(numbers=range(1, 13)))
    organizer.protocol(
        "[sitting]\nattention_checks = 2\n[exclusions]\nmax_failed_checks = 2\nmin_completion = 0.6\n"
    )
    organizer("assign", "--subjects", 2, "--raters", 1, "--pilot")
    organizer("assign", "--subjects", 6, "--raters", 3)
    for number in range(1, 9):
        answer("s.egolink", f"S0{number}", ("ABCD" * 4)[number:][: 3 if number == 5 else None])
    organizer("assign", "--drop-out", "S05")
    assert numbers(organizer.egolink, "s.egolink")["flow"]["analysed"] == 5
    organizer("export", "bundle", "out")
    assert numbers(organizer.egolink, "out/study.egolink") == numbers(organizer.egolink, "s.egolink")
    states = [
        sorted(
            (e["state"], e["done"], e["dealt"], e["checks_passed"])
            for e in organizer("people", "--json", study=path).json["people"]
        )
        for path in ("s.egolink", "out/study.egolink")
    ]
    assert states[0] == states[1]


def test_codes_differ_each_time_and_only_a_bundle_is_replaced(organizer):
    organizer.respond()
    codes = set()
    for _ in range(2):
        organizer("export", "bundle", "out")
        codes.add(rows(Path("out/people.csv"))[0]["id"])
    assert len(codes) == 2
    organizer("add", "subject", "X", study="out/study.egolink")
    assert "may not replace a study" in organizer("export", "bundle", "out", code=2).err
    assert "no part of the bundle" in organizer("export", "bundle", ".").err


def test_folders_in_clips_ids_are_left_out_and_missing_answers_are_marked(organizer):
    asked = "".join(f"n{n},/home/{SECRET}/videos/v{n}.mp4,Why {n}?,x,y,A\n" for n in range(3))
    organizer.take("b.csv", "id,video,question,option_a,option_b,answer\n" + asked, "--benchmark", "own")
    organizer.take("r.csv", "subject,id,answer\nS1,n0,A\nS1,n1,B\n")
    organizer.take("m.csv", "id,answer\nn0,B\n", "--model", "m")
    organizer("export", "bundle", "out")
    assert not [file.name for file in Path("out").iterdir() if SECRET.encode() in file.read_bytes()]
    assert [row["missing"] for row in rows(Path("out/model_answers.csv"))] == ["0", "1", "1"]
