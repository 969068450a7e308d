"""This module makes a pack: a copy of the study with some people's work, for another computer."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from egolink_desktop.design.forecast import paces
from egolink_desktop.media.locate import clip_fingerprint, find_media
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.progress import Progress, unwatched, watched
from egolink_desktop.model.replacing import replacing, writing_to
from egolink_desktop.study.clips import get_clips
from egolink_desktop.study.connection import SUFFIX
from egolink_desktop.study.file import Study
from egolink_desktop.study.pack import Share, fill_pack, note_pack, refuse_pack, share_of
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.versions import use_clips
from egolink_desktop.study.wave_progress import staleness


@dataclass(frozen=True)
class Packed:
    path: Path  # the pack's file
    warnings: list[Message]


def make_pack(
    study: Study,
    out: Path,
    codes: Sequence[str],
    media: bool = True,
    progress: Progress = unwatched,
    stem: str = "",
    ending: str = "",
) -> Packed:
    """Write the folder `out`, which appears whole or not at all. `ending` goes on the names of what is in it."""
    refuse_pack(study)
    share = share_of(study, codes)
    clips = get_clips(study, list(share.clip_names))
    use_clips(study, {clip.id: clip_fingerprint(clip) for clip in clips})
    out, name = out.resolve(), f"{stem or study.name}{ending}{SUFFIX}"
    with writing_to(out):
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise UserError("this already exists, and may hold someone’s work; choose a new folder").at(out)
        with replacing(out) as draft:
            if media:
                placed = _copy_clips(clips, share, draft / f"clips{ending}", progress)
            else:
                placed = [replace(clip, root=None) for clip in clips]
            with Study.drafted(draft / name) as pack:
                fill_pack(study, pack, share, placed)
                pack_id = pack.settings.pack_id
                pack.settings.paces = paces(study, get_protocol(study))
            progress(len(clips), len(clips))
            note_pack(study, pack_id, share)
    warnings = staleness(study)
    if media and (missing := [clip.id for clip in placed if clip.root is None]):
        warnings.append(
            Message(
                "Clips that were not found, and so not packed: {count}, such as {clip}. Locate them and pack again "
                "before you send this.",
                count=len(missing),
                clip=missing[0],
            )
        )
    return Packed(out / name, warnings)


def _copy_clips(clips: Sequence[Clip], share: Share, folder: Path, progress: Progress) -> list[Clip]:
    """Copy the clips' files. Subjects' are numbered; annotators' keep their paths, below a folder for each root."""
    roots: dict[Path | None, Path] = {}
    placed = []
    for clip in watched(clips, progress):
        found = find_media(clip)  # a path that leaves its root finds nothing
        if found is None or clip.root is None:
            placed.append(replace(clip, root=None))
            continue
        if clip.id in share.annotated:
            root = roots.setdefault(clip.root, folder / str(len(roots) + 1))
            paths = [file.relative_to(clip.root).as_posix() for file in found.files]
            placed.append(replace(clip, root=root))
        else:
            root, name = folder, share.clip_names[clip.id].replace(" ", "-")
            stems = [f"{name}/{n:04}" if clip.frames else name for n in range(len(found.files))]
            paths = [stem + file.suffix for stem, file in zip(stems, found.files, strict=True)]
            placed.append(replace(clip, root=root, path=paths[0], frames=tuple(paths) if clip.frames else ()))
        for file, path in zip(found.files, paths, strict=True):
            if not (copy := root / path).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    return placed
