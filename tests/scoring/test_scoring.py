import json

import openpyxl
import pytest

from egolink_desktop.study.file import Study
from tests.samples import CHOICES, E3_HEADER, question, read_csv, write, write_questions

RUN = "id,answer\nq1,A\nq2,(a) Red\nq3,green\nq4,no idea\n"


@pytest.fixture
def questions(tmp_path):
    return write_questions(tmp_path / "q.jsonl", map(question, range(1, 6)))


@pytest.fixture
def study(egolink, questions, tmp_path):
    egolink("import", tmp_path / "s.egolink", questions)
    return tmp_path / "s.egolink"


def test_missing_and_unreadable_answers_are_wrong_and_counted(egolink, questions, tmp_path):
    found = egolink("evaluate", questions, write(tmp_path / "run.csv", RUN), "--json").json
    assert (found["n"], found["score"], found["measures"]) == (5, 0.4, {"missing": 1, "unreadable": 1})
    assert [item["success"] for item in found["items"]] == [True, True, False, False, False]
    assert {name: (g["n"], g["score"]) for name, g in found["groups"]["dimension"].items()} == {
        "emotion": (3, 1 / 3),
        "causality": (2, 0.5),
    }


def test_a_run_scores_the_same_in_a_study(egolink, questions, study, tmp_path):
    run = write(tmp_path / "run.csv", RUN)
    assert "whose answers" in egolink("import", study, run, code=2).err
    egolink("import", study, run, "--model", "m")
    [result] = egolink("score", study, "--json").json["results"]
    alone = egolink("evaluate", questions, run, "--json").json
    assert result["who"] == "m"
    assert all(result[key] == alone[key] for key in ("n", "score", "ci95", "groups", "key_hash"))
    other = write(tmp_path / "other.csv", "id,answer\nq1,B\n")
    assert "differently before" in egolink("import", study, other, "--model", "m", code=2).err


def test_people_skips_are_wrong_and_items_never_reached_are_not_counted(egolink, study, tmp_path):
    table = write(tmp_path / "p.csv", "subject,id,answer\nS1,q1,A\ns1,q2,\nS2,q1,red\nS2,q2,B\nS2,q3,a\n")
    for _ in range(2):
        egolink("import", study, table)
    [result] = egolink("score", study, "--json").json["results"]
    assert (result["who"], result["n"], result["score"], result["subjects"]) == ("humans", 5, 0.6, 2)


def test_conditions_are_never_pooled(egolink, study, tmp_path):
    egolink(
        "import", study, write(tmp_path / "p.csv", "subject,id,answer,condition\nS1,q1,A,muted\nS2,q1,B,\n")
    )
    results = egolink("score", study, "--json").json["results"]
    assert {each["condition"]: each["score"] for each in results} == {"muted": 1, "sound_and_picture": 0}


def test_answers_wait_for_a_key_which_may_order_the_choices_differently(egolink, tmp_path):
    study = tmp_path / "s.egolink"
    egolink("import", study, write_questions(tmp_path / "q.jsonl", [question(1, answer=None)]))
    egolink("import", study, write(tmp_path / "p.csv", "subject,id,answer\nS1,q1,A\n"))
    assert egolink("score", study, "--json").json["results"] == []
    egolink("import", study, write_questions(tmp_path / "key.jsonl", [question(1, choices=CHOICES[::-1])]))
    assert egolink("score", study, "--json").json["results"][0]["score"] == 1


def test_the_map_of_dimensions_can_be_changed(egolink, study, tmp_path):
    egolink("import", study, write(tmp_path / "run.csv", RUN), "--model", "m")
    with Study.open(study) as opened:
        opened.settings.dimensions = {"emotional_perception": "intent"}
    assert set(egolink("score", study, "--json").json["results"][0]["groups"]["dimension"]) == {
        "intent",
        "causality",
    }


def test_the_real_run_gets_the_official_verdicts(egolink, shared, real_kit, tmp_path):
    run = real_kit / "results/Qwen3.5-397B-A17B"
    found = egolink("evaluate", real_kit, run, "--json").json
    lines = (shared / "egobench/conformance/expected/Qwen3.5-397B-A17B.jsonl").read_text("utf-8").splitlines()
    fields = ("id", "success", "tool_success", "state_success", "matched_calls", "expected_calls")
    assert [[item[f] for f in fields] for item in found["items"]] == [
        [json.loads(x)[f] for f in fields] for x in lines
    ]
    assert (found["n"], found["score"]) == (32, 19 / 32)
    egolink("import", tmp_path / "s.egolink", run, real_kit)
    [result] = egolink("score", tmp_path / "s.egolink", "--json").json["results"]
    assert (result["who"], result["condition"], result["score"]) == ("Qwen3.5-397B-A17B", "easy", 19 / 32)


def test_exports_keep_peoples_text_as_text(egolink, study, tmp_path):
    egolink("import", study, write(tmp_path / "l.csv", f"{E3_HEADER}\n1,0,=1+1,sad,,1,2,50% of <b>x_y|z,\n"))
    for suffix in ("csv", "xlsx", "tex", "md", "json"):
        egolink("export", study, "e3", tmp_path / f"out.{suffix}")
    assert read_csv(tmp_path / "out.csv")[0]["person"] == "'=1+1"
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert r"50\% of \textless{}b\textgreater{}x\_y\textbar{}z" in (tmp_path / "out.tex").read_text("utf-8")
    assert r"\<b\>x_y\|z" in (tmp_path / "out.md").read_text("utf-8")
    for suffix in ("csv", "xlsx", "json"):
        assert egolink("import", study, tmp_path / f"out.{suffix}").out == "Nothing new.\n"


def test_an_export_never_replaces_a_study(egolink, study, tmp_path):
    disguised = tmp_path / "copy.csv"
    disguised.write_bytes(study.read_bytes())
    for out in (study, disguised):
        assert "may not replace a study" in egolink("export", study, "scores", out, code=2).err
    assert disguised.read_bytes() == study.read_bytes()


def test_a_run_cannot_pass_for_people(egolink, demo):
    run = (demo.parent / "demo-files/simulated-model").rename(demo.parent / "Humans")
    assert "cannot be named" in egolink("import", demo, run, code=2).err
