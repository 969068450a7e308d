"""What was computed from clips, on disk under one size cap. The least recently used goes first."""

import hashlib
import io
import os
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
_TRIM_EVERY = 100  # writes

Arrays = dict[str, NDArray[Any]]


class Cache:
    """The numbered parts of one result. A changed file or `recipe` starts afresh."""

    def __init__(self, media: Media, recipe: object, cache_bytes: int = CACHE_BYTES) -> None:
        files = [(str(file.resolve()), file.stat()) for file in media.files]
        facts = [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in files]
        self._key = hashlib.sha256(repr((facts, media.rate, recipe)).encode()).hexdigest()[:32]
        self._folder = platformdirs.user_cache_path("egolink-desktop", appauthor=False) / "media"
        self._cache_bytes = cache_bytes
        self._written = 0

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
        if self._written % _TRIM_EVERY == 0:
            self._trim()
        draft = self._folder / uuid.uuid4().hex
        try:
            draft.write_bytes(content)
            draft.replace(self.path(part))
        finally:
            draft.unlink(missing_ok=True)
        self._written += 1

    def _trim(self) -> None:
        files = []
        for file in self._folder.iterdir():
            with suppress(FileNotFoundError):  # another window is trimming too
                stat = file.stat()
                files.append((stat.st_mtime_ns, stat.st_size, file))
        kept = 0
        for _, size, file in sorted(files, reverse=True):
            kept += size
            if kept > self._cache_bytes:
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
