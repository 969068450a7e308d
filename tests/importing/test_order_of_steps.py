"""The same files give the same numbers, or say why not, in whatever order they come."""

from pathlib import Path

import pytest

from egolink_desktop.study.clips import all_clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.versions import fingerprints
from tests.organizer import answer
from tests.samples import CHOICES

RIGHT = "id,answer\nq1,A\nq2,A\nq3,A\nq4,A\n"


def run(column, beside, own):
    return f"id,answer,{column}\n" + "".join(
        f"q{n},{a},{b}\n" for n, (a, b) in enumerate(zip(beside, own, strict=True), 1)
    )


def notes(organizer):
    return " ".join(organizer("score", "--json").json["notes"])


@pytest.mark.parametrize(
    "column", ["model_output", "output", "pred_answer", "model_response", "predicted", "pred_option"]
)
def test_the_key_beside_a_prediction_is_not_scored(organizer, column):
    organizer.take("m.csv", run(column, "AAAA", "ABBB"), "--model", "m")
    assert organizer.scores()["m"] == (4, 0.25)


def test_a_prediction_under_an_unknown_name_is_refused(organizer):
    refused = organizer.take("m.csv", run("guess", "AAAA", "ABBB"), "--model", "m", code=2)
    assert "“guess” holds choices too" in refused.err


def test_a_letter_taken_from_a_reply_is_read_and_that_is_said(organizer):
    organizer.take("m.csv", run("response", "AAAB", ["Hm"] * 4), "--model", "m")
    assert organizer.scores()["m"] == (4, 0.75)
    assert "read from “answer”, not “response”" in notes(organizer)


def test_an_unedited_export_undoes_neither_a_mend_nor_a_removal(organizer):
    organizer.respond(letters="AAAB")
    organizer.respond("S2", "BBBB", "r2.csv")
    organizer("export", "responses", "x.csv")
    organizer.respond(letters="AAAA")
    organizer("sources", "--remove", "r2.csv")
    organizer("import", "x.csv")
    assert organizer.scores() == {"humans": (4, 1.0)}


def test_a_key_changed_while_the_answers_were_away_is_disclosed_with_both_scores(organizer):
    organizer("assign", "--subjects", "1", "--raters", "1")
    organizer("pack", "away", "--for", "S01", "--no-media")
    answer(next(Path("away").glob("*.egolink")), "S01", "AAAB")
    organizer("import", organizer.questions(q4={"answer": CHOICES[1]}))
    organizer("merge", "away")
    *_, changed, _, disclosed = organizer.history()
    [move] = disclosed["scores"]
    assert changed["after_first_response"] and (move["before"]["score"], move["after"]["score"]) == (
        0.75,
        1.0,
    )
    assert organizer.scores() == {"humans": (4, 1.0)}
    organizer("merge", "away")
    assert organizer.history()[-1] == disclosed


def test_a_run_that_the_questions_have_outgrown_says_so(organizer):
    organizer.take("m.csv", RIGHT, "--model", "m")
    organizer("import", organizer.questions(numbers=(1, 2, 3)))
    assert organizer.scores()["m"] == (3, 1.0)
    organizer("import", organizer.questions(q1={"question": "Mended?"}))
    assert organizer.scores()["m"] == (3, 1.0) and "m is scored without the questions" in notes(organizer)
    organizer("import", "m.csv", "--model", "m")
    assert (organizer.scores()["m"], notes(organizer)) == ((4, 1.0), "")


def test_a_file_that_adds_nothing_still_vouches_for_its_rows(organizer):
    organizer.respond()
    Path("all.csv").write_text(Path("r.csv").read_text() + "\n")
    organizer("import", "all.csv")
    organizer("sources", "--remove", "r.csv")
    assert organizer.scores() == {"humans": (4, 0.75)}


def test_a_models_score_does_not_move_unrecorded_before_people_answer(organizer):
    organizer.take("m.csv", RIGHT, "--model", "m")
    organizer("import", organizer.questions(q4={"answer": CHOICES[1]}))
    entry = organizer.history()[-1]
    assert not entry["after_first_response"] and entry["scores"][0]["after"]["score"] == 0.75


def test_other_questions_take_the_ids_of_a_source_that_was_removed(organizer):
    organizer.respond()
    organizer("sources", "--remove", "q.jsonl")
    other = organizer.questions("other.jsonl", **{f"q{n}": {"question": f"Why {n}?"} for n in range(1, 5)})
    assert "no longer count: 4" in organizer("import", other).err


def test_a_check_learns_the_clips_that_format_1_did_not_know(egolink, demo, tmp_path):
    with Study.open(demo) as study:
        study.write("update clips set fingerprint = null")
    egolink("check", demo)
    with Study.open(demo) as study:
        assert len(fingerprints(study)) == len(all_clips(study))
