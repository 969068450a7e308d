"""This module recognises a clip that a file now names by another path, so that its items keep their answers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from egolink_desktop.media.locate import clip_fingerprint
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip, same_file
from egolink_desktop.model.items import Question, Task
from egolink_desktop.study import clips, items
from egolink_desktop.study.file import Study
from egolink_desktop.study.versions import fingerprints


def _folders(old: Clip, new: Clip) -> tuple[str, str] | None:
    """Return the folders in which the old path and the new differ, or None if a file's name differs."""
    names = [[path.rpartition("/")[2] for path in each.frames or (each.path,)] for each in (old, new)]
    before, after = old.path.split("/"), new.path.split("/")
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return (
        ("".join(f"{e}/" for e in before), "".join(f"{e}/" for e in after)) if names[0] == names[1] else None
    )


def _moved(study: Study, pairs: Sequence[tuple[Clip, Clip]], shown: Sequence[Clip]) -> dict[str, Clip]:
    """Return, by their new ids, the old clips that are the same footage as the new ones that took their place.

    The files say so where they can be read. Where not, a whole folder must have been renamed.
    """
    known, found = fingerprints(study, of_items=True), {}
    renamed = Counter(_folders(*pair) for pair in pairs)
    inside = {each[0]: sum(clip.path.startswith(each[0]) for clip in shown) for each in renamed if each}
    for old, new in pairs:
        was, now, folders = known.get(old.id), clip_fingerprint(new), _folders(old, new)
        was = was if ":" in (was or "") else clip_fingerprint(old) or was
        is_whole = folders and (not folders[0] or renamed[folders] == inside[folders[0]])
        is_renamed = old.path == new.path or (is_whole and renamed[folders] >= min(2, len(shown)))
        if same_file(was, now) and (is_renamed or (now and was and (folders or ":" in was))):
            found[new.id] = old
    return found


def keep_clip_ids(study: Study, bundle: Bundle, media: Path | None) -> None:
    """Give the bundle's clips the ids that the study has for the same footage."""
    held = items.item_clips(study)
    listed: list[Question | Task] = [*bundle.questions, *bundle.tasks]
    benchmarks = {each.item[0] for each in listed}
    shown = clips.get_clips(study, list({clip for item, clip in held.items() if item[0] in benchmarks}))
    by_id, by_path = {each.id: each for each in shown}, {each.path: each.id for each in shown}
    named = {each.id: each.below(media) if media else each for each in bundle.clips}
    earlier = {
        each.clip: held.get(each.item) or by_path.get(named[each.clip].path) for each in listed if shown
    }
    pairs = [
        (by_id[old], named[new]) for new, old in earlier.items() if old and old != new and old not in named
    ]
    if moved := _moved(study, pairs, shown) if pairs else {}:
        bundle.clips = [
            replace(e, id=moved[e.id].id, source=moved[e.id].source) if e.id in moved else e
            for e in bundle.clips
        ]
        bundle.questions = [
            replace(e, clip=moved[e.clip].id) if e.clip in moved else e for e in bundle.questions
        ]
        bundle.tasks = [replace(e, clip=moved[e.clip].id) if e.clip in moved else e for e in bundle.tasks]
