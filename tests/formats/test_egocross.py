import json
from collections import Counter

import pytest

from egolink_desktop.media.locate import find_media
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.items import Question
from egolink_desktop.review.checking import question_problems
from egolink_desktop.study import annotation, clips, items, keys
from egolink_desktop.study.file import Study


def save(path, records):
    path.write_text(json.dumps(records))
    return path


def record(number, letter):
    return {
        "id": number,
        "question_id": f"q{number}",
        "dataset": "ENIGMA",
        "primary_category": "Counting",
        "question_type": "object counting",
        "question_text": "How many?",
        "options": ["A: 4", "B: 4", "C: A", "D: 2"],
        "correct_option_letter": letter,
        "video_path": [f"/egocross_testbed/ENIGMA/generated/{number}/frames/q/0.jpg"],
    }


@pytest.fixture
def study(tmp_path, egolink):
    turns = [
        {"role": "user", "content": "<image><image>Which tool?\nA) hook\nB) clip\nReply with a letter."},
        {"role": "assistant", "content": "B"},
    ]
    support = save(tmp_path / "train.json", [{"messages": turns, "images": ["f/EgoSurgery/1/0.jpg"]}])
    path = tmp_path / "s.egolink"
    egolink("import", path, save(tmp_path / "key.json", [record(1, "B"), record(2, "A")]), support)
    return path


def test_the_real_files_import_and_a_subjects_submission_equals_the_entrants(shared, tmp_path, egolink):
    folder, path = shared / "egocross", tmp_path / "s.egolink"
    egolink("import", path, folder / "egocross_testbed_imgs.json")
    entrant = json.loads((folder / "entrant_submission.json").read_text("utf-8"))
    egolink("import", path, save(tmp_path / "p.json", [each | {"subject": "S1"} for each in entrant]))
    assert "submission_template" in egolink("export", path, "egocross", tmp_path / "out", code=2).err
    assert "957" in egolink("import", path, folder / "submission_template.json").out
    assert egolink("info", path, "--json").json["run_answers"] == 0
    egolink("import", path, folder / "entrant_submission.json")
    counts = egolink("info", path, "--json").json
    assert (counts["questions"], counts["run_answers"]) == (957, 957)
    egolink("export", path, "egocross", tmp_path / "out")
    assert json.loads((tmp_path / "out/S1.json").read_text("utf-8")) == entrant
    with Study.open(path) as opened:
        assert len(set(clips.sources(opened).values())) == 132
        assert Counter(clip.rate for clip in clips.all_clips(opened)) == {0.5: 935, 1: 22}
        assert annotation.clip_queue(opened, "A01") == []
    problems = egolink("check", path, "--json", code=1).json["problems"]
    assert [each["item"] for each in problems if each["kind"] == "choices_identical"] == ["737", "835", "935"]


def test_a_submission_is_scored_by_letter_and_without_the_support_set(study, tmp_path, egolink):
    run = [{"id": n, "question_id": f"q{n}", "dataset": "ENIGMA", "answer": "A"} for n in (1, 2)]
    assert "missing" not in egolink("import", study, save(tmp_path / "team.json", run)).err
    (result,) = egolink("score", study, "--json").json["results"]
    assert (result["who"], result["n"], result["score"]) == ("team", 2, 0.5)
    assert set(result["groups"]) == {"domain", "dataset", "category", "type"}
    assert egolink("evaluate", tmp_path / "key.json", tmp_path / "team.json", "--json").json["score"] == 0.5
    run[0]["question_id"] = "another"
    assert "another" in egolink("import", study, save(tmp_path / "old.json", run), code=2).err


def test_the_support_set_has_keys_and_stays_out_of_submissions(study, tmp_path, egolink):
    with Study.open(study) as opened:
        practice = items.all_questions(opened)[-1]
        assert keys.question_keys(opened)["egocross", practice.id] == practice.choices[1]
    assert (practice.text, practice.choices) == ("Which tool?", ("hook", "clip"))
    assert practice.facts == {"domain": "surgery", "dataset": "EgoSurgery", "split": "support"}
    table = tmp_path / "people.csv"
    table.write_text(f"subject,id,answer,condition\nS1,1,B,muted\nS1,2,D,text_only\nS1,{practice.id},B,\n")
    egolink("import", study, table)
    egolink("export", study, "egocross", tmp_path / "out")
    written = {
        f.stem: [each["answer"] for each in json.loads(f.read_text("utf-8"))]
        for f in (tmp_path / "out").iterdir()
    }
    assert written == {"S1_muted": ["B", ""], "S1_text_only": ["", "D"]}
    assert [result["n"] for result in egolink("score", study, "--json").json["results"]] == [1, 1]


@pytest.mark.parametrize("below", ["", "egocross_testbed", "deep/renamed"])
def test_frames_are_found_below_any_folder(study, tmp_path, egolink, below):
    frame = tmp_path / "media" / below / "ENIGMA/generated/1/frames/q/0.jpg"
    frame.parent.mkdir(parents=True)
    frame.touch()
    assert "found: 1." in egolink("locate", study, tmp_path / "media").out
    with Study.open(study) as opened:
        assert find_media(clips.all_clips(opened)[0]).files[0].samefile(frame)


@pytest.mark.parametrize(
    ("text", "choice", "rate", "late"),
    [
        ("What happens at 10.0s?", "x", None, False),
        ("What happens at 11s?", "x", None, True),
        ("When?", "9.0-12.5 seconds", None, True),
        ("What happens at 0:15?", "x", None, True),
        ("Why does the man in his 60s leave at 7:30?", "20 shoes", None, False),
        ("What is seen in the segment from 0.00s to 60.00s?", "x", 0.5, False),
        ("Where is it at 14s in the segment from 0s to 22s?", "x", 0.5, True),
    ],
)
def test_times_past_the_end(text, choice, rate, late):
    clip = Clip("c", "c", "c", None, ("f",) * 5 if rate else (), rate)
    found = question_problems([Question("b", "1", "c", text, (choice, "y"))], {}, {"c": clip}, {"c": 9.6})
    assert [problem.kind for problem in found] == ["time_past_end"] * late


def test_the_real_track1_repeat_is_found(shared, tmp_path, egolink):
    egolink("import", tmp_path / "s.egolink", *(shared / "track1").glob("*.jsonl"))
    problems = egolink("check", tmp_path / "s.egolink", "--json", code=1).json["problems"]
    repeats = {each["item"]: each["message"] for each in problems if each["kind"] == "question_repeated"}
    assert repeats["Validation_867"] == "It repeats question Validation_19."
