"""The limits in docs/formats.md, and odd files that are within them."""

import datetime
import json
import zipfile

import pytest

from egolink_desktop.formats import limits, workbooks
from tests.sample_files import EGOCROSS, RECORDS, TEXTS, workbook
from tests.samples import question, read_csv, write, write_questions

DEEP = "[" * 60 + "]" * 60
LONG = "x" * (limits.MAX_FIELD_LENGTH + 1)
PAST_A_LIMIT = {
    "deep.json": (f'[{{"id": {DEEP}}}]', "50 levels"),
    "deeper.json": ("[" * 100_000, "nested too deeply"),
    "deep.eaf": ("<a>" * 60 + "</a>" * 60, "50 levels"),
    "deep.toml": (f"a = {DEEP}", "50 levels"),
    "long.jsonl": (json.dumps(question(1, question=LONG)), "20000 characters"),
    "long.vtt": (TEXTS["talk.vtt"] + LONG, "20000 characters"),
    "long.eaf": (TEXTS["labels.eaf"].replace("Thank you", LONG), "20000 characters"),
    "frames.json": (json.dumps([EGOCROSS[0] | {"video_path": ["a.jpg"] * 100_001}]), "100000 frames"),
}


@pytest.fixture
def study(egolink, tmp_path):
    egolink("import", tmp_path / "s.egolink", write_questions(tmp_path / "q.jsonl", [question(1)]))
    return tmp_path / "s.egolink"


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(egolink, study, tmp_path, name):
    text, cause = PAST_A_LIMIT[name]
    error = egolink(
        "protocol" if "toml" in name else "import", study, write(tmp_path / name, text), code=2
    ).err
    assert cause in error and name in error


def test_a_large_file_is_refused_unread(egolink, study, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert "200 MiB" in egolink("import", study, tmp_path / "large.csv", code=2).err


def test_a_workbook_too_wide_or_too_tightly_packed_is_refused(egolink, study, tmp_path, monkeypatch):
    (path := tmp_path / "l.xlsx").write_bytes(workbook(XFD1048576="stray"))
    assert "stray cells" in egolink("import", study, path, code=2).err
    path.write_bytes(workbook())
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(2**20))
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 2**20)
    assert "unpacks to more than 1 MiB" in egolink("import", study, path, code=2).err


def test_a_duration_of_over_a_day_is_not_wrapped_round(egolink, study, tmp_path):
    (path := tmp_path / "l.xlsx").write_bytes(workbook(G2=datetime.timedelta(days=1, seconds=5)))
    assert "not a time" in egolink("import", study, path, code=2).err


def test_nan_is_a_blank_and_half_a_character_is_marked(egolink, study, tmp_path):
    record = RECORDS["segments.json"][0] | {"person": "😀\ud83d", "reason": float("nan")}
    egolink("import", study, write(tmp_path / "l.json", json.dumps([record])))
    egolink("export", study, "e3", tmp_path / "out.csv")
    assert [(row["person"], row["reason"]) for row in read_csv(tmp_path / "out.csv")] == [("😀\ufffd", "")]


@pytest.mark.parametrize(("answer", "score"), [("A", 1), ("B", 0), ("", 0), (["A", "B"], 0), (1e308, 0)])
def test_a_benchmark_of_one_question_is_scored(egolink, study, tmp_path, answer, score):
    run = write(tmp_path / "run.json", json.dumps([{"id": "q1", "answer": answer}]))
    egolink("import", study, run, "--model", "m")
    evaluated, scored = (
        egolink("evaluate", tmp_path / "q.jsonl", run, "--json"),
        egolink("score", study, "--json"),
    )
    assert evaluated.json["score"] == scored.json["results"][0]["score"] == score
    assert "NaN" not in evaluated.out + scored.out
