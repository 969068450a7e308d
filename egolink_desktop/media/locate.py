"""Finding a clip's files on this computer, without opening them."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from egolink_desktop.model.clips import VIDEO_SUFFIXES, Clip, Media, is_below_root
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress, unwatched

# Track 1 says data/VID/SUB.mp4, E3's download E3/VID/SUB.mp4, and a root may be either folder itself.
_E3_FOLDERS = ("data", "E3")
# EgoCross's frames are below this folder, and a root may be the folder itself.
EGOCROSS_FOLDER = "egocross_testbed"


def _spellings(path: str) -> list[str]:
    top, _, rest = path.partition("/")
    return [path, *(f"{other}/{rest}" for other in _E3_FOLDERS), rest] if top in _E3_FOLDERS else [path]


def find_files(clip: Clip) -> list[str]:
    """Empty if any is missing. They are text because `pathlib` is several times slower, which shows at 20,000 clips."""
    if clip.root is None or not all(map(is_below_root, clip.frames or (clip.path,))):
        return []
    root = str(clip.root)
    if clip.frames:
        places = ([f"{top}/{frame}" for frame in clip.frames] for top in (root, f"{root}/{EGOCROSS_FOLDER}"))
    else:
        places = ([f"{root}/{spelling}"] for spelling in _spellings(clip.path))
    # Windows takes forward slashes too, except in its long form of a path, \\?\C:\...
    native = ([file.replace("/", os.sep) for file in files] for files in places)
    return next((files for files in native if all(map(os.path.isfile, files))), [])


def find_media(clip: Clip) -> Media | None:
    files = find_files(clip)
    return Media(tuple(map(Path, files)), clip.rate) if files else None


def refuse_garbled_names(clips: Iterable[Clip]) -> None:
    """An archive from another system can unpack to names that are not text, which a study cannot hold."""
    for clip in clips:
        try:
            (name := f"{clip.root}/{clip.path}").encode()
        except UnicodeEncodeError as error:
            cause = UserError("a name in this path is garbled; rename that file or folder")
            raise cause.at(name.encode(errors="replace").decode()) from error


def files_below(folder: Path, progress: Progress = unwatched) -> Iterator[PurePosixPath]:
    """Every visible file, relative to `folder`."""
    for parent, folders, names in os.walk(folder):
        progress(0, 0)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        below = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        yield from (below / name for name in sorted(names) if not name.startswith("."))


def _tail(path: PurePosixPath, length: int) -> tuple[str, ...]:
    return tuple(part.casefold() for part in (*path.parts[:-1], path.stem)[-length:])


def search_folder(clips: Sequence[Clip], folder: Path, progress: Progress = unwatched) -> list[Clip]:
    """The clips that are somewhere below `folder`, pointed at their files there.

    A file must agree with all of a clip's own folders, since E3 has thousands of files named 0.mp4.
    Of several that do, the shallowest wins, and a tie finds nothing.
    """
    folder = folder.resolve()
    above = PurePosixPath(folder.as_posix())
    by_stem: dict[str, list[PurePosixPath]] = defaultdict(list)
    for file in files_below(folder, progress):
        by_stem[file.stem.casefold()].append(file)
    by_tail: dict[tuple[str, int], dict[tuple[str, ...], list[PurePosixPath]]] = {}
    found = []
    for clip in clips:
        wanted = PurePosixPath(_spellings(clip.path)[-1])
        stem, length = wanted.stem.casefold(), len(wanted.parts)
        if (stem, length) not in by_tail:
            tails = by_tail[stem, length] = defaultdict(list)
            for file in by_stem[stem]:
                tails[_tail(above / file, length)].append(file)
        suffixes = (wanted.suffix.lower(),) if clip.frames else VIDEO_SUFFIXES
        ranked = sorted(
            (len(file.parts), file.suffix.lower() != wanted.suffix.lower(), file)
            for file in by_tail[stem, length][_tail(wanted, length)]
            if file.suffix.lower() in suffixes
        )
        if not ranked or (len(ranked) > 1 and ranked[0][:2] == ranked[1][:2]):
            continue
        parts = (folder / ranked[0][2]).parts
        path = clip.path if clip.frames else "/".join(parts[-length:])
        moved = replace(clip, root=Path(*parts[:-length]), path=path)
        if find_media(moved):
            found.append(moved)
    refuse_garbled_names(found)
    return found
