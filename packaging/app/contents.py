"""What the frozen app must hold, and what it does without."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath

SHIPPED_RESOURCES = "egolink_desktop/resources"

_UNUSED = re.compile(
    r"""
    opencv_videoio_ffmpeg                           # video is decoded by PyAV
    | ^cv2/data/                                    # face detectors
    | ^matplotlib/mpl-data/(sample_data|images)/    # for its own examples and windows
    | PIL/_avif                                     # only PNG is written
    | opengl32sw                                    # nothing is drawn with OpenGL
    | ^PySide6/.*(?<!_zh_CN)\.qm$                   # Qt's other languages
    """,
    re.VERBOSE,
)


def is_used(name: str) -> bool:
    """Of a file's name inside the app."""
    return not _UNUSED.search(PurePath(name).as_posix())


def require_resources(checkout: Path, names: Iterable[str]) -> None:
    """Stops the build unless the app holds every file of the checkout's `resources`."""
    held = set(map(PurePath, names))
    wanted = [file.relative_to(checkout) for file in sorted(checkout.rglob("[!.]*")) if file.is_file()]
    missing = [file.as_posix() for file in wanted if SHIPPED_RESOURCES / file not in held]
    if missing or not wanted:
        lacking = ", ".join(missing) or "all of them"
        raise SystemExit(f"The app would lack resources ({lacking}). Install this checkout, and build again.")
