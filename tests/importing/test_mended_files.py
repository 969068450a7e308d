"""Files that are mended and imported again, and exports that come home."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pytest

from egolink_desktop.model.segments import IMPORTED, ClipNotes, LabelSet
from egolink_desktop.model.work import assignment
from egolink_desktop.study import segments
from egolink_desktop.study.answers import begin, finish
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import all_questions
from egolink_desktop.study.keys import add_keys
from egolink_desktop.study.notes import get_notes
from tests.organizer import STUDY, answer
from tests.samples import E3_HEADER, write
from tests.scoring.test_study_of_tasks import play

OWN = LabelSet("annotator", "A01")
LABELS = f"{E3_HEADER}\n1,0,I,sad,1,1,2,Rain,\n1,0,Kim,happy,2,3,4,Sun,\n2,0,I,shy,1,0,1,Eyes,\n"


def marks(labels=IMPORTED):
    with Study.open(STUDY) as study:
        return [
            (each.person, each.emotion, each.start, each.end) for each in segments.get_segments(study, labels)
        ]


def move_in_window(labels, person, **changes):
    with Study.open(STUDY) as study:
        [old] = [each for each in segments.get_segments(study, labels, "1/0") if each.person == person]
        segments.change_segments(study, labels, "A01", put=[replace(old, **changes)])


def edit(path, old, new):
    text = Path(path).read_text("utf-8-sig")
    assert old in text
    return write(Path(path), text.replace(old, new))


@pytest.mark.parametrize("name", ["l.csv", "copy/l.csv", "l-v2.csv"])
@pytest.mark.parametrize(
    ("old", "new"), [("sad", "angry"), (",1,2,", ",1,2.5,"), ("Kim", "Kit"), ("Rain", "Hail")]
)
def test_a_mended_cell_replaces_its_segment_under_any_name(organizer, name, old, new):
    organizer.take("l.csv", LABELS)
    assert "Changed segments: 1." in organizer.take(name, LABELS.replace(old, new)).out
    [kept] = organizer.history()[-1]["replaced"]
    assert len(marks()) == 3 and kept["old"] != kept["new"]
    assert organizer("import", name).out == "Nothing new.\n"


def test_a_deleted_row_goes_and_a_dry_run_only_says_so(organizer):
    organizer.take("l.csv", LABELS)
    before, shorter = STUDY.read_bytes(), LABELS.replace("2,0,I,shy,1,0,1,Eyes,\n", "")
    assert "Removed segments: 1." in organizer.take("l.csv", shorter, "--dry-run").out
    assert STUDY.read_bytes() == before
    organizer("import", "l.csv")
    assert len(marks()) == 2
    organizer("import", "l.csv", "--dry-run", study="new.egolink")
    assert not Path("new.egolink").exists()


def test_another_file_adds_its_own_segments_to_a_clip(organizer):
    organizer.take("l.csv", LABELS)
    organizer.take("more.csv", f"{E3_HEADER}\n1,0,Lee,sad,1,1,2,Rain,\n")
    assert len(marks()) == 4
    organizer("sources", "--remove", "l.csv")
    assert marks() == [("Lee", "sad", 1, 2)]


def test_a_mended_file_never_overwrites_the_window(organizer):
    organizer.take("l.csv", LABELS, "--annotator", "A01")
    move_in_window(OWN, "I", end=9)
    assert (
        "done in the window"
        in organizer.take("l.csv", LABELS.replace("Rain", "Hail"), "--annotator", "A01").err
    )
    organizer("sources", "--remove", "l.csv")
    assert marks(OWN) == [("I", "sad", 1, 9)]


@pytest.mark.parametrize(
    ("kind", "out"), [("e3", "x.csv"), ("e3", "x.xlsx"), ("e3", "x.json"), ("elan", "x")]
)
def test_an_export_changes_nothing_even_after_more_work(organizer, kind, out):
    organizer.take("l.csv", LABELS, "--annotator", "A01")
    organizer("export", kind, out, "--annotator", "A01")
    move_in_window(OWN, "I", start=7, end=9, emotion="angry")
    before = marks(OWN), organizer.history()
    assert organizer("import", out).out == "Nothing new.\n"
    assert (marks(OWN), organizer.history(), marks(IMPORTED)) == (*before, [])


def test_an_edited_export_changes_only_its_edits(organizer):
    organizer.take("l.csv", LABELS, "--annotator", "A01")
    move_in_window(OWN, "I", end=2.5)
    organizer("export", "e3", "x.csv", "--annotator", "A01")
    move_in_window(OWN, "Kim", end=8)
    lines = edit("x.csv", "sad", "angry").read_text().splitlines(keepends=True)
    organizer.take("x.csv", "".join(line.replace("Sun", "Moon") for line in lines if "shy" not in line))
    assert marks(OWN) == [("I", "angry", 1, 2.5), ("Kim", "happy", 3, 8)]
    organizer("import", edit("x.csv", "angry", "scared"))
    assert marks(OWN)[0] == ("I", "scared", 1, 2.5)
    organizer("import", edit("x-clips.csv", "1,0,,", "1,0,-2,"))
    with Study.open(STUDY) as study:
        assert get_notes(study, OWN, "1/0") == ClipNotes(sentiment=-2, status="done")


def ids(labels):
    with Study.open(STUDY) as study:
        return {each.id for each in segments.get_segments(study, labels)}


@pytest.mark.parametrize("is_worked_on", [False, True])
@pytest.mark.parametrize("kind", ["e3", "elan"])
def test_a_row_changed_beyond_recognition_comes_home_by_its_id(organizer, kind, is_worked_on):
    organizer.take("l.csv", LABELS, "--annotator", "A01")
    organizer("export", kind, "x.csv" if kind == "e3" else "x")
    before = ids(OWN)
    if is_worked_on:
        move_in_window(OWN, "Kim", end=8)
    if kind == "e3":
        file = edit("x.csv", "Kim,happy,2,3,4,Sun", "Lee,shy,1,5,6,Moon")
    else:
        for old, new in (("Kim", "Lee"), ('"3000"', '"5000"'), ('"4000"', '"6000"'), (">happy<", ">shy<")):
            file = edit("x/1_0.eaf", old, new)
    assert ("done in the window" in organizer("import", file).err) == is_worked_on
    assert marks(OWN)[1] == (("Kim", "happy", 3, 8) if is_worked_on else ("Lee", "shy", 5, 6))
    assert ids(OWN) == before


def test_a_row_copied_with_its_id_is_a_new_segment(organizer):
    organizer.take("l.csv", LABELS, "--annotator", "A01")
    organizer("export", "e3", "x.csv")
    move_in_window(OWN, "Kim", end=4.5)
    lines = Path("x.csv").read_text().splitlines(keepends=True)
    organizer.take("x.csv", "".join([*lines, lines[2].replace(",3,4,", ",6,7,")]))
    assert marks(OWN)[1:3] == [("Kim", "happy", 3, 4.5), ("Kim", "happy", 6, 7)] and len(marks(OWN)) == 4


def test_an_export_without_ids_doubles_nothing(organizer):
    organizer.take("l.csv", LABELS, "--annotator", "A01")
    organizer("export", "e3", "x.csv")
    move_in_window(OWN, "Kim", end=8)
    older = "".join(line.rpartition(",")[0] + "\n" for line in Path("x.csv").read_text().splitlines())
    assert organizer.take("x.csv", older).out == "Nothing new.\n"
    organizer.take("x.csv", older.replace("Kim", "Kit").replace("sad", "angry"))
    assert marks(OWN) == [("I", "angry", 1, 2), ("Kim", "happy", 3, 8), ("I", "shy", 0, 1)]


def test_an_edge_moved_in_elan_moves_the_segment(organizer):
    organizer.take("l.csv", LABELS, "--annotator", "A01")
    organizer("export", "elan", "x")
    organizer("import", edit("x/1_0.eaf", '"2000"', '"2600"'))
    organizer("import", edit("x/1_0.eaf", '"2600"', '"2700"').parent)
    assert marks(OWN) == [("I", "sad", 1, 2.7), ("Kim", "happy", 3, 4), ("I", "shy", 0, 1)]


def test_new_facts_of_questions_are_taken(organizer):
    organizer.respond()
    assert (
        "Changed questions: 1."
        in organizer("import", organizer.questions(q1={"annotation_difficulty": "Hard"})).out
    )
    assert organizer("score", "--json").json["results"][0]["groups"]["difficulty"]["Hard"]["n"] == 1


def test_a_changed_key_is_disclosed_and_undoes_no_correction(organizer):
    organizer.respond(letters="AAAB")
    with Study.open(STUDY) as study:
        add_keys(study, {("track1", "q4"): "green"}, "correction", "seen again")
    said = organizer("import", organizer.questions(q1={"answer": "blue"}, q4={"answer": "grey"}))
    assert "100.0% of 4 → 75.0% of 4" in said.out and "as you corrected them" in said.err
    report = organizer.report()
    assert "Changed by an import from “red” to “blue”" in report and "100.0% of 4 → 75.0% of 4" in report
    assert "No key was corrected" not in report and "“grey”" not in report


def test_a_changed_task_key_is_disclosed(egolink, demo):
    play(study := Study.open(demo), "S01", "retail1/2")
    study.close()
    file = demo.parent / "demo-files/kit/scenarios/final/retail1.json"
    tasks = json.loads(file.read_text("utf-8"))
    tasks[1]["ground_truth"].append({"tool_name": "clear_cart", "parameters": {"user_id": "nobody"}})
    write(file, json.dumps(tasks))
    assert "People: 100.0% of 1 → 0.0% of 1" in egolink("import", demo, file.parents[2]).out
    egolink("report", demo, out := demo.with_name("r.html"))
    assert "changed 1 key" in out.read_text("utf-8")


def test_answers_to_an_earlier_wording_do_not_count_until_it_returns(organizer):
    organizer.respond()
    assert "no longer count: 1" in organizer("import", organizer.questions(q4={"question": "Another?"})).err
    assert organizer.scores() == {"humans": (3, 1.0)}
    assert "1 of people’s answers: given to another version of the item" in organizer("score").out
    organizer("import", organizer.questions(q1={"choices": ["grey", "blue", "green", "red"]}))
    assert organizer.scores() == {"humans": (4, 0.75)}


def test_a_question_that_leaves_its_file_is_dropped_if_answered_and_else_deleted(organizer):
    organizer.respond(letters="AAB")
    organizer("import", organizer.questions(numbers=(1, 2)))
    assert (organizer("info", "--json").json["questions"], organizer.scores()) == (3, {"humans": (2, 1.0)})
    organizer("import", organizer.questions())
    assert organizer.scores() == {"humans": (3, 2 / 3)}


def test_a_run_is_mended_and_removed(organizer):
    organizer.take("m.csv", "id,answer\nq1,A\nq2,B\n", "--model", "m")
    organizer.take("m2.csv", "id,answer\nq3,A\n", "--model", "m")
    organizer.take("m.csv", "id,answer\nq2,A\n", "--model", "m")
    assert organizer.scores() == {"m": (4, 0.5)}
    assert "another name" in organizer.take("other.csv", "id,answer\nq2,C\n", "--model", "m", code=2).err
    [source] = [each for each in organizer("sources", "--json").json["sources"] if each["name"] == "m.csv"]
    assert source["sha256"] == hashlib.sha256(Path("m.csv").read_bytes()).hexdigest()
    for name in ("m.csv", "m2.csv"):
        organizer("sources", "--remove", name)
    assert organizer.scores() == {}


def test_exported_responses_give_the_same_score_here_and_in_another_study(organizer):
    organizer.protocol("[sitting]\npractice = 1\n[exclusions]\nmin_completion = 0.9\n[design]\nsubjects = 3")
    organizer("assign")
    for subject, letters in (("S01", "BAAA"), ("S02", "ABAB"), ("S03", "BB")):
        answer(STUDY, subject, letters)
    before = organizer.scores()
    organizer("export", "responses", "x.csv")
    assert organizer("import", "x.csv").out == "Nothing new.\n"
    organizer("import", "q.jsonl", "x.csv", study="other.egolink")
    assert organizer.scores("other.egolink") == organizer.scores() == before and before["humans"][0] == 6
    assert "a file cannot change" in organizer("import", edit("x.csv", ",B,green", ",C,blue"), code=2).err


def test_an_edited_export_of_imported_responses_changes_only_its_edits(organizer):
    organizer.respond(letters="ABAB")
    organizer("export", "responses", "x.csv")
    lines = Path("x.csv").read_text().splitlines(keepends=True)
    organizer.take(
        "x.csv",
        "".join(
            line.replace(",B,", ",A,") if ",q2," in line else line for line in lines if ",q3," not in line
        ),
    )
    assert organizer.scores() == {"humans": (4, 0.75)}


def test_peoples_episodes_and_submissions_do_not_come_home_as_models(egolink, demo, tmp_path):
    with Study.open(demo) as study:
        play(study, "S01", "retail1/2")
        frames = next(each for each in all_questions(study) if each.benchmark == "egocross")
        finish(
            study,
            begin(study, assignment("S01", *frames.item, "sound_and_picture")),
            "done",
            2,
            frames.names[0],
        )
    before = egolink("score", demo, "--json").json
    for kind, written in (("egobench", "S01_scripted"), ("egocross", "S01.json")):
        egolink("export", demo, kind, tmp_path / kind)
        assert egolink("import", demo, tmp_path / kind / written).out == "Nothing new.\n"
    assert egolink("score", demo, "--json").json == before
    egolink(
        "import",
        other := tmp_path / "o.egolink",
        demo.parent / "demo-files/kit",
        tmp_path / "egobench/S01_scripted",
    )
    assert [(each["who"], each["score"]) for each in egolink("score", other, "--json").json["results"]] == [
        ("humans", 1)
    ]
