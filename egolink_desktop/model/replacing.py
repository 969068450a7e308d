"""Writing where a file may be in use. Windows neither replaces nor deletes one that a program has open."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from egolink_desktop.model.errors import UserError


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message."""
    try:
        yield
    except PermissionError as error:
        raise UserError("cannot be written; is it open in another program, or read-only?").at(path) from error
    except OSError as error:
        raise UserError("cannot be written ({reason})", reason=error.strerror).at(path) from error


def refuse_if_in_use(path: Path) -> None:
    """Renaming a file to itself changes nothing, and fails if replacing it would for being open."""
    with writing_to(path), suppress(FileNotFoundError):
        path.rename(path)
