"""Trouble with the disk, as the system itself reports it."""

from contextlib import contextmanager

import pytest


@contextmanager
def full_disk(size):
    """No file can be written beyond `size` bytes."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def read_only(study):
    """SQLite then refuses as it does for a read-only file. File modes would not stop the root user."""
    study.rows("pragma query_only = on")
