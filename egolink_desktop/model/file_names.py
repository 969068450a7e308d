"""This module makes file names that every system accepts."""

import re

# The last alternative is the first letter of a name that Windows takes for a device.
_NOT_IN_NAMES = re.compile(r'(?i)[\0-\x1f%/\\:*?"<>|]|^\.|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).')


def file_name(text: str) -> str:
    """Return text from a study as one file's name on any system. Different texts stay different."""
    return _NOT_IN_NAMES.sub(lambda found: f"%{ord(found[0]):02X}", text)
