"""This module describes clips and the files that hold them."""

import re
from dataclasses import dataclass
from pathlib import Path

VIDEO_SUFFIXES = (
    ".mp4",
    ".mov",
    ".mkv",
    ".webm",
    ".m4v",
    ".avi",
    ".mpg",
    ".mpeg",
    ".mts",
    ".m2ts",
    ".ts",
    ".wmv",
    ".flv",
    ".3gp",
    ".ogv",
    ".mxf",
)
_NOT_IN_PATHS = re.compile(r"[\\\0]|^[A-Za-z]+:")


@dataclass(frozen=True)
class Clip:
    """This is a video file, or still frames with a rate."""

    id: str  # "VID/SUB", as E3's tables name it
    source: str  # the video that it was cut from, by which intervals are clustered
    path: str  # below `root`, with forward slashes; of a frame list, its first frame
    root: Path | None = None
    frames: tuple[str, ...] = ()
    rate: float | None = None

    def below(self, root: Path) -> "Clip":
        return Clip(self.id, self.source, self.path, root, self.frames, self.rate)


@dataclass(frozen=True)
class Media:
    """This is a clip as found on this computer: one video file, or image files shown at `rate` per second."""

    files: tuple[Path, ...]
    rate: float | None = None


def is_below_root(path: str) -> bool:
    """Return whether a path from a data file stays inside whatever folder it is joined to."""
    return bool(path) and path[0] != "/" and ".." not in path.split("/") and not _NOT_IN_PATHS.search(path)


def same_file(one: str | None, other: str | None) -> bool:
    """Return whether two fingerprints, each "SIZE" or "SIZE:HASH", agree in all that both of them know."""
    return not (one and other) or all(a == b for a, b in zip(one.split(":"), other.split(":"), strict=False))
