"""What was computed from clips, on disk under one size cap. The least recently used goes first."""

import hashlib
import io
import os
import threading
import uuid
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

from egolink_desktop.model.clips import Media

CACHE_BYTES = 2 * 2**30
_SLACK = 32  # trimming frees one part in this many, so that it need not follow every write

Arrays = dict[str, NDArray[Any]]

# Bytes that can be written before the next trim, by folder and cap.
_room: dict[tuple[Path, int], int] = {}
_room_lock = threading.Lock()


def fingerprint(media: Media) -> object:
    """Changes when any of its files does."""
    files = [(str(file.resolve()), file.stat()) for file in media.files]
    return [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in files]


class Cache:
    """The numbered parts of one result. A changed file or `recipe` starts afresh."""

    def __init__(self, media: Media, recipe: object, cache_bytes: int = CACHE_BYTES) -> None:
        facts = fingerprint(media)
        self._key = hashlib.sha256(repr((facts, media.rate, recipe)).encode()).hexdigest()[:32]
        self._folder = platformdirs.user_cache_path("egolink-desktop", appauthor=False) / "media"
        self._cache_bytes = cache_bytes

    def path(self, part: int = 0) -> Path:
        return self._folder / f"{self._key}-{part}"

    def has(self, part: int = 0) -> bool:
        """Also marks it as recently used."""
        with suppress(OSError):
            os.utime(self.path(part))
        with suppress(OSError):
            return self.path(part).is_file()
        return False

    def write(self, content: bytes, part: int = 0) -> None:
        """Raises `OSError` if the cache is full or read-only."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._make_room(len(content))
        draft = self._folder / uuid.uuid4().hex
        try:
            draft.write_bytes(content)
            draft.replace(self.path(part))
        finally:
            draft.unlink(missing_ok=True)

    def _make_room(self, size: int) -> None:
        key = (self._folder, self._cache_bytes)
        with _room_lock:
            if _room.get(key, 0) < size:
                freed = size + self._cache_bytes // _SLACK
                self._trim(self._cache_bytes - freed)
                _room[key] = freed
            _room[key] -= size

    def _trim(self, most: int) -> None:
        files = []
        for file in self._folder.iterdir():
            with suppress(FileNotFoundError):  # another window is trimming too
                stat = file.stat()
                files.append((stat.st_mtime_ns, stat.st_size, file))
        kept = 0
        for _, size, file in sorted(files, reverse=True):
            kept += size
            if kept > most:
                file.unlink(missing_ok=True)


def remembered(media: Media, recipe: object, compute: Callable[[], Arrays]) -> Arrays:
    """A damaged, full or read-only cache only means computing it again."""
    cache = Cache(media, recipe)
    if cache.has():
        damage = (OSError, ValueError, EOFError, zipfile.BadZipFile)
        with suppress(*damage), cache.path().open("rb") as file, np.load(file) as stored:
            return dict(stored)
    arrays, packed = compute(), io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    with suppress(OSError):
        cache.write(packed.getvalue())
    return arrays
