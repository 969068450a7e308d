"""The study's clips and where their files are."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from egolink_desktop.model.clips import Clip
from egolink_desktop.study.file import Study, to_json


def _select(study: Study, where: str = "", *values: object) -> list[Clip]:
    @cache
    def folder(root: str | None) -> Path | None:
        return None if root is None else study.path.parent / root

    found = study.rows(
        f"select id, source, path, root, frames, rate from clips {where} order by rowid", *values
    )
    return [
        Clip(clip_id, source, path, folder(root), tuple(json.loads(frames)) if rate else (), rate)
        for clip_id, source, path, root, frames, rate in found
    ]


def all_clips(study: Study) -> list[Clip]:
    return _select(study)


def get_clip(study: Study, clip_id: str) -> Clip:
    return _select(study, "where id = ?", clip_id)[0]


def add_clips(study: Study, clips: Iterable[Clip]) -> None:
    folder = cache(study.stored_folder)
    study.insert(
        "clips",
        (
            {
                "id": clip.id,
                "source": clip.source,
                "path": clip.path,
                "root": clip.root and folder(clip.root),
                "frames": to_json(clip.frames) if clip.frames else "[]",
                "rate": clip.rate,
            }
            for clip in clips
        ),
    )


def move_clips(study: Study, clips: Iterable[Clip]) -> None:
    """Points clips that the study has at other files."""
    folder = cache(study.stored_folder)
    with study.writing():
        study.db.conn.executemany(
            "update clips set root = ?, path = ?, frames = ? where id = ?",
            [(clip.root and folder(clip.root), clip.path, to_json(clip.frames), clip.id) for clip in clips],
        )


def splits(study: Study) -> dict[str, str]:
    return dict(study.rows("select id, split from clips where split != ''"))


def set_splits(study: Study, by_clip: Mapping[str, str]) -> None:
    with study.writing():
        study.db.conn.executemany(
            "update clips set split = ? where id = ?", [(split, clip) for clip, split in by_clip.items()]
        )


def sources(study: Study) -> dict[str, str]:
    return dict(study.rows("select id, source from clips"))
