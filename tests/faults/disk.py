"""Trouble with the disk, as the system itself reports it."""

import errno
import os
import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest

never_while_open_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nobody move or delete a study that is open"
)

if sys.platform == "win32":

    @contextmanager
    def full_disk(study, size):
        """Windows has no limit on a process's files, so SQLite is given one, and no other file can be synced."""
        most = study.value("pragma max_page_count")
        study.rows(f"pragma max_page_count = {size // study.value('pragma page_size')}")
        with patch("os.fsync", side_effect=OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))):
            yield
        study.rows(f"pragma max_page_count = {most}")

else:
    import resource

    @contextmanager
    def full_disk(study, size):
        """No file can be written beyond `size` bytes."""
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def read_only(study):
    """SQLite then refuses as it does for a read-only file. File modes would not stop the root user."""
    study.rows("pragma query_only = on")
