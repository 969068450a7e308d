"""This module writes the demo's subtitles, sentiments and simulated annotators as files to import."""

from collections.abc import Iterator
from pathlib import Path

from egolink_desktop.demo.files import write_text
from egolink_desktop.formats import e3
from egolink_desktop.formats.writing import Sheet, table_bytes
from egolink_desktop.media.drawing.scripts import read, scripted_feelings
from egolink_desktop.model.segments import ClipNotes, Segment, Status

SIMULATED_ANNOTATORS = ("simulated-1", "simulated-2")


def write_subtitles(folder: Path) -> Path:
    for clip, entry in read("labels")["clip"].items():
        cues = [f"00:{start:06.3f} --> 00:{end:06.3f}\n{text}\n" for start, end, text in entry["subtitles"]]
        write_text(folder / f"subtext/{clip}.vtt", "\n".join(["WEBVTT\n", *cues]))
    return folder / "subtext"


def write_sentiments(folder: Path) -> Path:
    return _write_notes(folder / "scripted-labels-clips.csv", {}, "todo")


def write_simulated_annotator(folder: Path, name: str) -> list[Path]:
    path = folder / f"{name}.csv"
    _write(path, Sheet("data2", e3.SEGMENT_COLUMNS, list(e3.segment_rows(list(_as_seen_by(name)), {}))))
    return [path, _write_notes(e3.clip_table_beside(path), read("labels")[name]["sentiments"], "done")]


def _as_seen_by(name: str) -> Iterator[Segment]:
    habits = read("labels")[name]
    for number, (scene, who, feeling) in enumerate(scripted_feelings()):
        if emotion := habits["slips"].get(f"{scene.clip} {feeling.emotion}", feeling.emotion):
            early, late = habits["shifts"][number % len(habits["shifts"])]
            start, end = max(0, feeling.start + early), min(scene.seconds, feeling.end + late)
            person = habits["persons"].get(who.name, who.name)
            yield Segment("", scene.clip, person, emotion, start, end, feeling.degree, feeling.reason)


def _write_notes(path: Path, sentiments: dict[str, int], status: Status) -> Path:
    notes = {
        clip: ClipNotes(True, sentiments.get(clip, entry["sentiment"]), status)
        for clip, entry in read("labels")["clip"].items()
    }
    return _write(path, Sheet("data1", e3.CLIP_COLUMNS, list(e3.clip_rows(notes, {}))))


def _write(path: Path, sheet: Sheet) -> Path:
    path.write_bytes(table_bytes(sheet, path))
    return path
