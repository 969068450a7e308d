"""Tells the outside formats apart by their content."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from egolink_desktop.formats import e3, egocross, elan, episodes, kit, track1, videos, webvtt
from egolink_desktop.formats.e3_records import as_e3_table
from egolink_desktop.formats.tables import Table, read_tables
from egolink_desktop.formats.text import Reading
from egolink_desktop.media.locate import files_below
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.segments import E3_EMOTIONS, IMPORTED, LabelSet
from egolink_desktop.model.work import Episode

_E3_NAMES = tuple(emotion.name for emotion in E3_EMOTIONS)


@dataclass
class Contents:
    """What one path holds. Answers stay tables, because they can be read only beside their questions."""

    path: Path
    bundles: list[Bundle] = field(default_factory=list)
    answers: list[Table] = field(default_factory=list)
    episodes: list[Episode] = field(default_factory=list)
    question_ids: dict[str, str] = field(default_factory=dict)  # EgoCross's, by id


def _read_table(
    table: Table, contents: Contents, reading: Reading, labels: LabelSet, emotions: Collection[str]
) -> None:
    is_question = table.has("choices") or table.has("question", "path") or table.has("options", "video_path")
    if egocross.is_template(table):
        contents.question_ids |= egocross.read_question_ids(table)
        return
    if table.has("answer") and not is_question and (table.has("question") or table.has("id")):
        contents.answers.append(table)
        return
    if egocross.is_questions(table):
        bundle = egocross.read_questions(table)
        contents.question_ids |= egocross.read_question_ids(table)
    elif table.has("choices") or table.has("question"):
        bundle = track1.read_questions(table)
    elif egocross.is_support_set(table):
        bundle = egocross.read_support_set(table)
    elif any(map((labelled := as_e3_table(table)).has, ("vid", "emotion", "sentiment"))):
        bundle = e3.read_labels(labelled, labels, emotions, reading)
    elif table.has("answer") or table.has("subject"):
        contents.answers.append(table)
        return
    elif not table.rows:
        if e3.clip_table_beside(table.path).exists():  # an export of clips that need no segments
            return
        raise UserError("the file has no rows").at(table.path)
    else:
        found = ", ".join(filter(None, table.columns[:12]))
        raise UserError("not questions, labels or answers; its fields are {found}", found=found).at(
            table.path
        )
    beside = table.path.resolve().parent
    bundle.clips = [clip.below(beside) for clip in {clip.id: clip for clip in bundle.clips}.values()]
    contents.bundles.append(bundle)


def _read_clip_files(
    files: Sequence[Path], reading: Reading, labels: LabelSet, emotions: Collection[str], progress: Progress
) -> Bundle:
    """Subtitles and ELAN files, which each describe one clip."""
    bundle = Bundle()
    for done, file in enumerate(files):
        progress(done, len(files))
        if elan.is_elan(file):
            elan.read_elan(file, bundle, reading, labels, emotions)
        else:
            webvtt.read_webvtt(file, bundle, reading)
    bundle.clips = list({clip.id: clip for clip in bundle.clips}.values())
    return bundle


def _describes_a_clip(path: Path) -> bool:
    return elan.is_elan(path) or webvtt.is_webvtt(path)


def read_path(
    path: Path,
    reading: Reading,
    labels: LabelSet = IMPORTED,
    emotions: Collection[str] = _E3_NAMES,
    progress: Progress = unwatched,
) -> Contents:
    if not path.exists():
        raise UserError("there is no such file or folder").at(path)
    contents = Contents(path)
    if kit.is_kit(path):
        contents.bundles.append(kit.read_kit(path, reading))
    elif episodes.is_run(path):
        contents.episodes = episodes.read_run(path, reading)
    elif path.is_dir():
        root = path.resolve()
        files = list(files_below(root, progress))
        if clips := [videos.clip_of_file(root, file) for file in files if videos.is_video(file)]:
            contents.bundles.append(Bundle(clips=clips))
            reading.clips = {clip.id: clip for clip in clips} | reading.clips
        if described := [
            found for file in files if not videos.is_video(file) and _describes_a_clip(found := path / file)
        ]:
            # Subtitles that name no language come first, and so get the main lane.
            described.sort(key=lambda file: len(file.suffixes))
            contents.bundles.append(_read_clip_files(described, reading, labels, emotions, progress))
        if not contents.bundles:
            raise UserError("the folder holds no videos, subtitles, ELAN files, EgoBench kit or run").at(path)
    elif _describes_a_clip(path):
        contents.bundles.append(_read_clip_files([path], reading, labels, emotions, progress))
    elif videos.is_video(path):
        contents.bundles.append(
            Bundle(clips=[videos.clip_of_file(path.resolve().parent, PurePosixPath(path.name))])
        )
    else:
        for table in read_tables(path, reading):
            _read_table(table, contents, reading, labels, emotions)
    return contents
