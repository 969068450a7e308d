"""The command as Windows starts it: with wildcards unexpanded, and perhaps with no console."""

import ctypes
import sys

import pytest

from egolink_desktop.cli import main
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import all_questions
from tests.samples import question, write, write_questions

NAMES = ("a1.jsonl", "a[1].jsonl", "%PATH%.jsonl", "~/b.jsonl", "[c]/1.jsonl", "[c]/22.jsonl", "c/3.jsonl")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((name, [name]) for name in NAMES[:4]),
        ("*.jsonl", NAMES[:3]),
        ("a[1]*", ["a[1].jsonl"]),
        ("[c]/*.jsonl", NAMES[4:6]),
        ("*/?.jsonl", ["~/b.jsonl", "[c]/1.jsonl", "c/3.jsonl"]),
    ],
)
def test_only_stars_and_question_marks_are_expanded(egolink, tmp_path, monkeypatch, typed, meant):
    monkeypatch.chdir(tmp_path)
    for number, name in enumerate(NAMES):
        write_questions(tmp_path / name, [question(number)])
    write(tmp_path / "~$a1.jsonl", "Excel's mark that the file is open")
    egolink("import", "s.egolink", typed)
    with Study.open(tmp_path / "s.egolink") as study:
        assert {NAMES[int(each.id[1:])] for each in all_questions(study)} == set(meant)


def test_a_pattern_that_matches_nothing_is_named(egolink, tmp_path):
    said = egolink("import", tmp_path / "s.egolink", tmp_path / "*.csv", code=2).err
    assert "*.csv: there is no such file" in said


def test_packs_can_be_named_by_a_pattern(egolink, demo, tmp_path):
    for name in ("laptop1", "laptop2"):
        egolink("pack", demo, tmp_path / name, "--for", "A01", "--no-media")
    egolink("merge", demo, tmp_path / "laptop*")
    (tmp_path / "laptop2" / demo.name).unlink()
    assert "laptop2: there is no pack" in egolink("merge", demo, tmp_path / "laptop*", code=2).err


def without_console(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        for stream in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, stream, None)
        return main([str(argument) for argument in arguments])


def test_commands_work_without_a_console(egolink, tmp_path):
    study, file = tmp_path / "s.egolink", write_questions(tmp_path / "q.jsonl", map(question, range(200)))
    assert without_console("--help") == without_console("import", study, file) == 0
    assert without_console("check", study) == 1  # it is long enough to show progress
    assert egolink("info", study, "--json").json["questions"] == 200


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a program without a console")
def test_without_a_console_a_mistake_is_shown_in_a_box(demo, monkeypatch):
    shown = []
    monkeypatch.setattr(ctypes.windll.user32, "MessageBoxW", lambda _, text, *rest: shown.append(text))
    assert without_console("open", demo, "--as", "Nobody") == 2
    assert ["Nobody" in text for text in shown] == [True]
