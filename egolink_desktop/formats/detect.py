"""Tells the outside formats apart by their content."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from egolink_desktop.formats import e3, episodes, kit, track1, videos
from egolink_desktop.formats.tables import Table, read_tables
from egolink_desktop.formats.text import Reading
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


def _read_table(table: Table, contents: Contents, labels: LabelSet, emotions: Collection[str]) -> None:
    if table.has("question") and table.has("answer") and not table.has("choices") and not table.has("path"):
        contents.answers.append(table)
        return
    if table.has("choices") or table.has("question"):
        bundle = track1.read_questions(table)
    elif table.has("vid") or table.has("emotion"):
        bundle = e3.read_segments(table, labels, emotions)
    elif table.has("answer") or table.has("subject"):
        contents.answers.append(table)
        return
    elif not table.rows:
        raise UserError("the file has no rows").at(table.path)
    else:
        found = ", ".join(filter(None, table.columns[:12]))
        raise UserError("not questions, labels or answers; its fields are {found}", found=found).at(
            table.path
        )
    beside = table.path.resolve().parent
    bundle.clips = [replace(clip, root=beside) for clip in {clip.id: clip for clip in bundle.clips}.values()]
    contents.bundles.append(bundle)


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
        if not (clips := videos.read_video_folder(path, progress)):
            raise UserError("the folder holds no videos, EgoBench kit or run").at(path)
        contents.bundles.append(Bundle(clips=clips))
    elif videos.is_video(path):
        contents.bundles.append(
            Bundle(clips=[videos.clip_of_file(path.resolve().parent, PurePosixPath(path.name))])
        )
    else:
        for table in read_tables(path, reading):
            _read_table(table, contents, labels, emotions)
    return contents
