"""This module writes exports without harming the files that are already there."""

from collections.abc import Mapping
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.replacing import refuse_if_in_use, replacing, writing_to
from egolink_desktop.study.connection import SUFFIX, is_study


def refuse_study(path: Path) -> None:
    if path.suffix.lower() == SUFFIX or is_study(path):
        raise UserError("an export may not replace a study; choose another name").at(path)


def write_files(files: Mapping[Path, bytes], except_study: Path | None = None) -> None:
    """Write each file beside its place and then rename it, so that a failure leaves the old file whole."""
    for path in files:
        if path != except_study:
            refuse_study(path)
        refuse_if_in_use(path)  # before any is written, so that old and new files are not left mixed
    for path, content in files.items():
        with writing_to(path), replacing(path) as draft:
            draft.write_bytes(content)
