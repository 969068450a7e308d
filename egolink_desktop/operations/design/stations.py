"""Working on several computers: packing stations, and merging them back."""

import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from egolink_desktop.media.locate import file_print, find_media
from egolink_desktop.model.clips import Clip, same_file
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.names import name_of
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.replacing import replacing, writing_to
from egolink_desktop.model.work import Attempt
from egolink_desktop.operations.design.forecast import paces
from egolink_desktop.operations.design.gaps import deal_declined
from egolink_desktop.operations.design.waves import staleness
from egolink_desktop.operations.history import disclose_changes_since, recorded
from egolink_desktop.study.attempts import finished_attempts
from egolink_desktop.study.backups import back_up
from egolink_desktop.study.clips import all_clips
from egolink_desktop.study.file import SUFFIX, Study
from egolink_desktop.study.merge import Merged, merge_work
from egolink_desktop.study.pack import fill_station, note_pack, refuse_station, share_of
from egolink_desktop.study.people import has_withdrawn
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.station_work import read_stations
from egolink_desktop.study.terms import clip_prints, clips_in_use, set_clip_prints
from egolink_desktop.study.waves import pilot_subjects


@dataclass(frozen=True)
class Packed:
    path: Path  # the station's file
    warnings: list[Message]


def pack(
    study: Study,
    out: Path,
    codes: Sequence[str],
    media: bool = True,
    progress: Progress = unwatched,
    stem: str = "",
) -> Packed:
    """Writes the folder `out`, which appears whole or not at all."""
    refuse_station(study)
    share = share_of(study, codes)
    wanted = share.clips
    clips = [clip for clip in all_clips(study) if clip.id in wanted]
    in_use, known = clips_in_use(study), clip_prints(study)
    seen = {
        clip.id: own
        for clip in clips
        if (own := file_print(clip)) and (clip.id not in in_use or same_file(known.get(clip.id), own))
    }
    set_clip_prints(study, seen)
    out, name = out.resolve(), f"{stem or study.name}{SUFFIX}"
    with writing_to(out):
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise UserError("this already exists, and may hold someone’s work; choose a new folder").at(out)
        with replacing(out) as draft:
            placed = _copy_clips(clips, draft, progress) if media else [replace(c, root=None) for c in clips]
            with Study.drafted(draft / name) as station:
                fill_station(study, station, share, placed)
                station_id, station.settings.paces = (
                    station.settings.station,
                    paces(study, get_protocol(study)),
                )
            progress(len(clips), len(clips))
            note_pack(study, station_id, share)
    warnings = staleness(study)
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


def merge(
    study: Study, places: Sequence[Path], progress: Progress = unwatched, *, trust: bool = False
) -> Merged:
    """Merges all of the stations, or none."""
    refuse_station(study)
    stations = []
    for place in places:
        progress(0, 0)
        stations += read_stations(place, study)
    back_up(study, "before-merge")
    with study.writing():
        held = {each.id for each in finished_attempts(study)}
        with recorded(study, "merge") as record:
            merged = merge_work(study, stations, progress, trust=trust)
            merged.warnings += _set_aside(merged.set_aside)
            if merged.is_news:
                whose = ", ".join(
                    sorted(
                        {
                            code
                            for station in stations
                            for code, _ in station.people
                            if not has_withdrawn(study, code)
                        }
                    )
                )
                record.summary = Message(
                    "Merged the work of {codes}. {news}", codes=whose, news=summary(merged)
                )
                trusted = [Message("Responses that did not fit were counted all the same.")] if trust else []
                record.details = [*trusted, *merged.warnings, *merged.conflicts]
        pilots = pilot_subjects(study)
        if arrived := [
            each.finished
            for each in finished_attempts(study)
            if each.id not in held and each.finished and each.assignment.subject not in pilots
        ]:
            disclose_changes_since(study, min(arrived))
    merged.warnings += deal_declined(study)
    return merged


def _set_aside(found: Sequence[Attempt]) -> list[Message]:
    by_reason = grouped(found, lambda each: (each.assignment.subject, each.set_aside or ""))
    return [
        Message(
            "Set aside, and not counted: {count} of {code}’s responses, {why} ({ids}).",
            count=len(own),
            code=code,
            why=name_of(why),
            ids=textwrap.shorten(", ".join(each.assignment.item for each in own), 200, placeholder=" …"),
        )
        for (code, why), own in by_reason.items()
    ]


def summary(merged: Merged) -> Message:
    return Message(
        "New responses: {responses}. New episodes: {episodes}. New changes to labels: {changes}.",
        responses=merged.responses,
        episodes=merged.episodes,
        changes=merged.label_changes,
    )
