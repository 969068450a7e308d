"""Paths as people have them, and paths that would lead elsewhere."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from egolink_desktop.media.locate import find_media
from egolink_desktop.model.file_names import file_name
from egolink_desktop.study.clips import all_clips
from egolink_desktop.study.file import Study
from tests.clips import write_numbered_stills
from tests.sample_files import EGOCROSS, RECORDS
from tests.samples import E3_HEADER, question, write

NAMING_A_PATH = {
    "track1": lambda path: question(1, path=path),
    "e3": lambda path: RECORDS["nested.json"][0] | {"video_path": path},
    "egocross": lambda path: EGOCROSS[0] | {"video_path": [path]},
    "support": lambda path: RECORDS["support.json"][0] | {"images": [path]},
}


def media_of(path):
    with Study.open(path) as study:
        return [find_media(clip) for clip in all_clips(study)]


def media_problems(egolink, study):
    problems = egolink("check", study, "--json", code=1).json["problems"]
    return [each["message"] for each in problems if each["kind"].startswith("media")]


def test_spaces_and_chinese_from_import_to_export(egolink, demo, tmp_path):
    home = tmp_path / "我的 研究 #1 100%"
    home.mkdir()
    files, study = (demo.parent / "demo-files").rename(home / "数据 [新]"), home / "实验 一.egolink"
    egolink("import", study, *(files / name for name in ("questions.jsonl", "scripted-labels.csv", "kit")))
    egolink("add", study, "annotator", "小 王")
    egolink("assign", study, "--subjects", 1, "--raters", 1, "--items", 3)
    egolink("pack", study, home / "工作站 甲", "--for", "S01")
    assert all(
        media.files[0].is_relative_to(home / "工作站 甲")
        for media in media_of(home / "工作站 甲" / study.name)
    )
    egolink("merge", study, home / "工作站 甲")
    assert "No problems" in egolink("check", study).out
    for kind, name in (("e3", "导出/标注 1.xlsx"), ("elan", "导出/注 释")):
        egolink("export", study, kind, home / name)
        assert "segments" not in egolink("import", study, home / name).out


def test_moved_media_of_every_kind_is_found_from_one_folder(egolink, demo, tmp_path):
    (disk := tmp_path / "移动 硬盘").mkdir()
    (demo.parent / "demo-files").rename(disk / "旧")
    assert not any(media_of(demo))
    egolink("locate", demo, disk)
    found = media_of(demo)
    assert all(file.is_relative_to(disk) for media in found for file in media.files)
    assert {"frames" if m.rate else "kit" if "kit" in m.files[0].parts else "e3" for m in found} == {
        "frames",
        "kit",
        "e3",
    }


@pytest.mark.parametrize("kind", NAMING_A_PATH)
def test_a_path_in_a_data_file_stays_below_its_folder(egolink, tmp_path, kind):
    outside = write(tmp_path / "secret.mp4", "private")
    for number, path in enumerate(
        ("../secret.mp4", "a\\..\\..\\secret.mp4", str(outside), f"file://{outside}")
    ):
        file, study = (
            write(tmp_path / "in/d.json", json.dumps([NAMING_A_PATH[kind](path)])),
            tmp_path / f"{number}.egolink",
        )
        if kind == "e3" or path.startswith("/"):
            egolink("import", study, file)
            assert media_of(study) == [None]
        else:
            assert "outside the media folder" in egolink("import", study, file, code=2).err


def test_frames_named_with_backslashes_are_found_and_each_is_checked(egolink, tmp_path):
    (folder := tmp_path / "帧 1").mkdir()
    stills, study = write_numbered_stills(folder, 3), tmp_path / "s.egolink"
    record = EGOCROSS[0] | {"video_path": [f".\\帧 1\\{still.name}" for still in stills]}
    egolink("import", study, write(tmp_path / "q.json", json.dumps([record])))
    assert media_of(study)[0].files == tuple(stills)
    for content in (stills[2].read_bytes()[:100], b"", b"<html>", b"P6 99999 99999 255 "):
        stills[2].write_bytes(content)
        (message,) = media_problems(egolink, study)
        assert stills[2].name in message


def test_codes_and_ids_stay_in_the_output_folder(egolink, tmp_path):
    study, out, codes = tmp_path / "s.egolink", tmp_path / "a/b/out", ("../up", "..\\up", "/up", "..", "NUL")
    responses = [{"subject": code, "id": 1, "answer": "A"} for code in codes]
    labels = f"{E3_HEADER}\n.hidden,a:b*,I,sad,1,1,2,,\n"
    files = {"q.json": json.dumps(EGOCROSS), "r.json": json.dumps(responses), "l.csv": labels}
    egolink("import", study, *(write(tmp_path / name, text) for name, text in files.items()))
    before = set(tmp_path.rglob("*.*"))
    for kind in ("egocross", "elan"):
        egolink("export", study, kind, out)
    assert [file.parent for file in set(tmp_path.rglob("*.*")) - before] == [out] * 6
    assert [file_name(name) for name in ("NUL.json", "null.json")] == ["%4EUL.json", "null.json"]


def media_links(folder):
    return [ElementTree.parse(file).find("HEADER/MEDIA_DESCRIPTOR").attrib for file in folder.glob("*.eaf")]


def test_a_missing_clip_named_like_a_drive_is_linked_where_it_belongs(egolink, tmp_path):
    study = tmp_path / "s.egolink"
    egolink("import", study, write(tmp_path / "l.csv", f"{E3_HEADER}\n1,a:b,I,sad,1,1,2,,\n"))
    egolink("export", study, "elan", tmp_path / "out")
    [link] = media_links(tmp_path / "out")
    assert link["MEDIA_URL"] == f"{unquote(tmp_path.as_uri())}/E3/1/a:b.mp4"
    assert link["RELATIVE_MEDIA_URL"] == "../E3/1/a:b.mp4"


@pytest.mark.skipif(sys.platform != "win32", reason="other systems have one root")
def test_a_study_on_a_unc_path_works_with_clips_on_another_drive(egolink, demo, tmp_path):
    """`\\\\?\\C:` has a share's form and counts as a drive of its own, but needs no server."""
    share, files = Path(f"\\\\?\\{tmp_path}") / "share", demo.parent / "demo-files"
    study = share / "s.egolink"
    egolink("import", study, files / "scripted-labels.csv")
    assert {media.files[0].drive for media in media_of(study)} == {tmp_path.drive}
    egolink("add", study, "annotator", "A01")
    egolink("pack", study, share / "pack", "--for", "A01")
    egolink("merge", study, share / "pack")
    egolink("restore", study, next(share.glob("*.backups/*.egolink")))
    assert "No problems" in egolink("check", share / "pack" / study.name).out
    egolink("export", study, "elan", share / "out")
    links = media_links(share / "out")
    assert {
        (each["MEDIA_URL"].startswith(files.as_uri()), "RELATIVE_MEDIA_URL" in each) for each in links
    } == {(True, False)}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are always text")
def test_a_name_unpacked_in_another_encoding_is_explained(egolink, tmp_path):
    write(tmp_path / "videos" / os.fsdecode("视频.mp4".encode("gbk")), "video")
    assert "garbled" in egolink("import", tmp_path / "s.egolink", tmp_path / "videos", code=2).err


@pytest.mark.parametrize("encoding", ["ascii", "gbk", "cp1252"])
def test_output_survives_a_narrow_encoding(demo, encoding):
    command = [sys.executable, "-m", "egolink_desktop", "add", demo, "subject", "한😀"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True)
    assert (done.returncode, done.stdout[:5]) == (0, b"Added")
