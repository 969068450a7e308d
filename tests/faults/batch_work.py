"""Long operations, each of which must happen wholly or not at all."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from egolink_desktop.importing.files import import_files
from egolink_desktop.model.segments import LabelSet, Segment
from egolink_desktop.people import merging, packing
from egolink_desktop.study import annotation, segments
from egolink_desktop.study.file import Study

ROWS = 1500


def write_questions(path, prefix, number):
    question = {
        "choices": ["A. red", "B. green", "C. blue", "D. grey"],
        "answer": "A",
        "path": "data/x/1.mp4",
    }
    lines = (
        json.dumps(question | {"id": f"{prefix}{n}", "question": f"{prefix} {n}?"}) for n in range(number)
    )
    path.write_text("\n".join(lines), "utf-8")
    return path


def prepare(template):
    """Puts a file to import and two packs to merge beside the study."""
    write_questions(template.with_name("more.jsonl"), "more", ROWS)
    for pack in ("one", "two"):
        with Study.open(template) as study:
            packed = packing.make_pack(study, template.with_name(pack), ["A01"], media=False)
        with Study.open(packed.path) as study:
            clip = annotation.clip_queue(study, "A01")[0]
            made = [Segment(f"{pack}{n}", clip, "I", "sad", n, n + 1, 1, "Rain.") for n in range(ROWS)]
            segments.change_segments(study, LabelSet("annotator", "A01"), "A01", put=made)


def of_format_2(path):
    """The released study, with enough of a model's answers that migrating it takes a while."""
    shutil.copyfile(Path(__file__).parents[1] / "fixtures/format-2.egolink", path)
    with closing(sqlite3.connect(path)) as connection, connection:
        sql = "insert into run_answers select ?, benchmark, id, 0, 'read' from questions"
        connection.executemany(sql, [(f"model {number}",) for number in range(100)])
    return path


def import_questions(path):
    import_files(path, [path.with_name("more.jsonl")])


def merge(path):
    with Study.open(path) as study:
        merging.merge(study, [path.with_name("one"), path.with_name("two")])


def migrate(path):
    Study.open(path).close()
