"""Storing the clips that an import names, and finding their files."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast

from egolink_desktop.formats.videos import in_other_folders
from egolink_desktop.media.locate import (
    file_print,
    find_files,
    refuse_garbled_names,
    search_folder,
    size_print,
)
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip, same_file
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.progress import Progress
from egolink_desktop.operations.importing.giving import Giving, Rows
from egolink_desktop.study import clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.items import item_clips
from egolink_desktop.study.versions import fingerprints, set_fingerprints


def _place(study: Study, named: Sequence[Clip], media: Path | None, progress: Progress) -> int:
    """Returns how many of the clips have no file. A clip whose file is known keeps it, unless `media` is given."""
    stored = {clip.id: clip for clip in named} | {clip.id: clip for clip in clips.all_clips(study)}
    refuse_garbled_names(named)
    clips.add_clips(study, named)
    moved, missing = [], {}
    for done, clip in enumerate(named):
        progress(done, len(named))
        if media and find_files(there := clip.below(media)):
            moved.append(there)
        elif not find_files(stored[clip.id]):
            if clip != stored[clip.id] and find_files(clip):
                moved.append(clip)
            else:
                missing[clip.id] = clip.below(media) if media else clip
    if media and missing:
        found = search_folder(list(missing.values()), media, progress)
        for clip in found:
            del missing[clip.id]
        # Clips that arrive later are looked for where the user said that they would be.
        moved += [*found, *missing.values()]
    refuse_garbled_names(moved)
    clips.move_clips(study, moved)
    return len(missing)


def _refuse_other_videos(study: Study, named: Iterable[Clip], media: Path | None) -> None:
    """Two different files under one clip's name would silently show one in the other's place."""
    first = {clip.id: clip for clip in clips.all_clips(study)}
    for clip in named:
        clip = clip.below(media) if media else clip
        if (rival := first.setdefault(clip.id, clip)) == clip:
            continue
        own, known = find_files(clip), find_files(rival)
        if own and not known:
            first[clip.id] = clip
        if own and known:
            differ = not os.path.samefile(own[0], known[0]) and file_print(clip) != file_print(rival)  # noqa: PTH121
        else:
            differ = in_other_folders(clip, rival)
        if differ:
            file, other = (*own, clip.path)[0], (*known, rival.path)[0]
            raise UserError(
                "{file} and {other} would both be clip {id}; rename one", file=file, other=other, id=clip.id
            )


def put_clips(giving: Giving, bundle: Bundle, media: Path | None, progress: Progress) -> None:
    study, named = giving.study, list({clip.id: clip for clip in bundle.clips}.values())
    if not named:
        return
    are_videos = not (bundle.questions or bundle.tasks or bundle.segments or bundle.notes or bundle.cues)
    known_items, known = item_clips(study), clips.sources(study)
    newly_shown = {each.clip for each in bundle.questions if each.item not in known_items}
    _refuse_other_videos(
        study, (clip for clip in bundle.clips if are_videos or clip.id in newly_shown), media
    )
    if missing := _place(study, named, media, progress):
        giving.warn(
            Message("No file was found for {count} of {total} clips.", count=missing, total=len(named))
        )
    giving.changes += [
        RowChange("clips", (clip.id,), None, clip.path) for clip in named if clip.id not in known
    ]
    prints, placed, seen = fingerprints(study), {clip.id: clip for clip in clips.all_clips(study)}, {}
    for clip in (placed[each.id] for each in named):
        if (
            clip.id not in prints
            and (are_videos or clip.id not in known)
            and (size := size_print(find_files(clip)))
        ):
            seen[clip.id] = size
        elif are_videos and not same_file(prints.get(clip.id), present := file_print(clip)) and present:
            seen[clip.id] = present  # importing a video again is how a changed one is accepted
            giving.changes.append(RowChange("clips", (clip.id,), prints[clip.id], present))
    set_fingerprints(study, seen)


def put_splits(giving: Giving, bundle: Bundle) -> None:
    study, given = giving.study, {(clip,): split for clip, split in bundle.splits.items()}
    changes = giving.settle(
        "splits", cast(Rows, given), lambda: {(clip,): split for clip, split in clips.splits(study).items()}
    )
    clips.set_splits(study, {each.key[0]: each.new or "" for each in changes})
    fresh = {each.key for each in giving.changes if each.kind == "clips"}
    giving.changes += [each for each in changes if each.key not in fresh]
