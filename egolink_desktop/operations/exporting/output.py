"""Writing an export without harming what is already there."""

import re
from collections.abc import Mapping
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.replacing import refuse_if_in_use, replacing, writing_to
from egolink_desktop.study.file import SUFFIX, is_study

# The last alternative is the first letter of a name that Windows takes for a device.
_NOT_IN_NAMES = re.compile(r'(?i)[\0-\x1f%/\\:*?"<>|]|^\.|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).')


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


def file_name(text: str) -> str:
    """Return text from a study as one file's name on any system. Different texts stay different."""
    return _NOT_IN_NAMES.sub(lambda found: f"%{ord(found[0]):02X}", text)
