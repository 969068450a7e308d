"""This module erases a person who withdraws, from the study and from its backups."""

from egolink_desktop.model.errors import Message
from egolink_desktop.study import withdrawal
from egolink_desktop.study.file import Study


def withdraw(study: Study, code: str) -> list[Message]:
    """Erase a person and their work. Return a warning for each backup that had to be deleted for that."""
    deleted = withdrawal.withdraw(study, code)
    return [Message("{path} could not be cleaned, and was deleted.", path=path) for path in deleted]
