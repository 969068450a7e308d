"""Working on several computers: packing stations, and merging them back."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from egolink_desktop.media.locate import find_media
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.replacing import replacing, writing_to
from egolink_desktop.study.backups import back_up
from egolink_desktop.study.clips import all_clips
from egolink_desktop.study.file import SUFFIX, Study
from egolink_desktop.study.merge import Merged, merge_work
from egolink_desktop.study.pack import fill_station, note_first_pack, refuse_station, share_of
from egolink_desktop.study.station_work import read_station


@dataclass(frozen=True)
class Packed:
    path: Path  # the station's file
    warnings: list[Message]


def pack(
    study: Study, out: Path, codes: Sequence[str], media: bool = True, progress: Progress = unwatched
) -> Packed:
    """Writes the folder `out`, which appears whole or not at all."""
    refuse_station(study)
    share = share_of(study, codes)
    wanted = share.clips
    clips = [clip for clip in all_clips(study) if clip.id in wanted]
    out, name = out.resolve(), f"{study.name}{SUFFIX}"
    with writing_to(out):
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise UserError("this already exists, and may hold someone’s work; choose a new folder").at(out)
        with replacing(out) as draft:
            placed = _copy_clips(clips, draft, progress) if media else [replace(c, root=None) for c in clips]
            with Study.drafted(draft / name) as station:
                fill_station(study, station, share, placed)
            progress(len(clips), len(clips))
            note_first_pack(study)
    warnings = []
    if media and (missing := [clip.id for clip in placed if clip.root is None]):
        warnings.append(
            Message(
                "Clips that were not found, and so not packed: {count}, such as {clip}.",
                count=len(missing),
                clip=missing[0],
            )
        )
    return Packed(out / name, warnings)


def _copy_clips(clips: Sequence[Clip], folder: Path, progress: Progress) -> list[Clip]:
    """Each root gets a folder of its own, since two may hold different files of one name."""
    roots: dict[Path, Path] = {}
    placed = []
    for done, clip in enumerate(clips):
        progress(done, len(clips))
        found = find_media(clip)  # which finds nothing for a path that leaves its root
        if found is None or clip.root is None:
            placed.append(replace(clip, root=None))
            continue
        root = roots.setdefault(clip.root, folder / "clips" / str(len(roots) + 1))
        for file in found.files:
            copy = root / file.relative_to(clip.root)
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        placed.append(replace(clip, root=root))
    return placed


def merge(study: Study, places: Sequence[Path], progress: Progress = unwatched) -> Merged:
    """Merges all of the stations, or none."""
    refuse_station(study)
    stations = []
    for place in places:
        progress(0, 0)
        stations.append(read_station(place, study))
    back_up(study, "before-merge")
    return merge_work(study, stations, progress)


def summary(merged: Merged) -> Message:
    return Message(
        "New responses: {responses}. New episodes: {episodes}. New changes to labels: {changes}.",
        responses=merged.responses,
        episodes=merged.episodes,
        changes=merged.label_changes,
    )
