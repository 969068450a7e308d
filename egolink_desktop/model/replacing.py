"""This module writes a file in another’s place. Windows neither replaces nor deletes one that a program has open."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from egolink_desktop.model.errors import UserError

DRAFT_MARK = ".part"


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's refusal into a message."""
    try:
        yield
    except PermissionError as error:
        raise UserError("cannot be written; is it open in another program, or read-only?").at(path) from error
    except FileExistsError as error:
        raise UserError("another program has just made this; try again").at(path) from error
    except OSError as error:
        raise UserError("cannot be written ({reason})", reason=error.strerror).at(path) from error


def refuse_if_in_use(path: Path) -> None:
    """Raise if a file cannot be replaced for being open. Renaming it to itself finds that out and changes nothing."""
    with writing_to(path), suppress(FileNotFoundError):
        path.rename(path)


@contextmanager
def replacing(path: Path, drafts: Path | None = None, *, is_new: bool = False) -> Iterator[Path]:
    """Yield a hidden name at which the block makes a file or folder. It takes `path`'s place whole, or not at all.

    `drafts` is the folder to make it in, if not `path`'s own. With `is_new` it raises `FileExistsError` rather than
    replace a file that appeared meanwhile. The system's errors are left to the caller.
    """
    draft = (drafts or path.parent) / f".{uuid.uuid4().hex[:12]}{DRAFT_MARK}{path.suffix}"
    draft.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        if is_new:
            path.touch(exist_ok=False)
        if draft.is_dir() and path.is_dir():
            path.rmdir()  # Windows does not replace even an empty one
        draft.replace(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()


def sync(file: Path) -> None:
    """Write a file through to the disk, as is needed before a rename that must survive a power cut."""
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())
