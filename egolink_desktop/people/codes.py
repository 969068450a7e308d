"""This module adds people by their codes, and finds the person whom a typed code means."""

from collections.abc import Iterable

from egolink_desktop.model.work import Role
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import add_person, require_person


def add_people(study: Study, codes: Iterable[str], role: Role) -> list[str]:
    """Add all of these people or none, and return their codes as the study spells them."""
    with study.writing():
        return [add_person(study, code, role) for code in codes]


def find_code(study: Study, typed: str | None) -> str | None:
    """Return the study's spelling of a code, if one was typed. A code that nobody has is an error."""
    return require_person(study, typed) if typed else None
