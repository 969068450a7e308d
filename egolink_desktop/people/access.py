"""This module decides who may do what in a window on a study or a pack."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from egolink_desktop.model.work import Role
from egolink_desktop.study import people
from egolink_desktop.study.file import Study

_WORKERS: tuple[Role, ...] = ("annotator", "subject")


@dataclass(frozen=True)
class Access:
    """This record says whose window it is, and what it offers them."""

    person: str | None  # the only one who works here, and so is not asked for a code
    roles: tuple[Role | Literal["organizer"], ...]
    codes: Mapping[Role, list[str]]
    is_pack: bool
    is_demo: bool
    may_restore: bool


def access_to(study: Study, person: str | None = None) -> Access:
    """Return what a window offers. One person's window, or a pack's, has only the roles of its own people."""
    packed_for, is_pack = study.settings.packed_for, bool(study.settings.pack_id)
    packed_codes = {code for code, _ in packed_for}
    person = person or (packed_codes.pop() if len(packed_codes) == 1 else None)
    codes = {role: people.people(study, role) for role in _WORKERS}
    own = tuple(role for role in _WORKERS if (person in codes[role] if person else codes[role]))
    return Access(
        person,
        (own or ("subject",)) if person or is_pack else ("organizer", *_WORKERS),
        codes,
        is_pack,
        is_demo=study.settings.simulated,
        # With a backup, a subject could answer their items again.
        may_restore=all(role != "subject" for _, role in packed_for),
    )


def sign_in(study: Study, code: str, role: Role) -> str:
    """Return the study's spelling of a code. A new code is added, except to a pack, which has only its own people."""
    return (
        people.require_person(study, code) if study.settings.pack_id else people.add_person(study, code, role)
    )
