"""This module stores annotators and subjects, who are known by code."""

from collections.abc import Set

from egolink_desktop.model.codes import folded_code, tidy_code
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.ids import content_hash
from egolink_desktop.model.work import Role
from egolink_desktop.study import mentions
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import note_earlier

MAX_CODE_LENGTH = 40


def people(study: Study, role: Role) -> list[str]:
    return study.column("select id from people where role = ? order by id", role)


def known_code(study: Study, code: str) -> str | None:
    """Return the study's spelling of a code. If it has two that fold alike, the exact one comes first."""
    everyone, folded = study.column("select distinct id from people"), folded_code(code)
    alike = [known for known in everyone if folded_code(known) == folded]
    return code if code in alike else next(iter(alike), None)


def roles_of(study: Study, code: str) -> list[Role]:
    return study.column("select role from people where id = ? order by role", code)


def _hashed(study_id: str, code: str) -> str:
    return content_hash(study_id, code.strip().encode(errors="replace").lower().hex())


def withdrawal_hash(study: Study, code: str) -> str:
    """Return all that is kept of someone who withdrew."""
    return _hashed(study.settings.study_id, folded_code(code))


def is_among(study: Study, code: str, withdrawal_hashes: Set[str]) -> bool:
    """Return whether a hash is this person's. The hash ignores case only in ASCII, so other cases are tried."""
    study_id, folded = study.settings.study_id, folded_code(code)
    spellings = {code, folded, folded.upper(), folded.title()}
    return any(_hashed(study_id, each) in withdrawal_hashes for each in spellings)


def withdrawal_hashes(study: Study) -> set[str]:
    return set(study.column("select hash from withdrawn"))


def has_withdrawn(study: Study, code: str) -> bool:
    return bool(hashes := withdrawal_hashes(study)) and is_among(study, code, hashes)


def refuse_withdrawn(study: Study, code: str) -> None:
    """Raise if this person has withdrawn, which may have happened while their window was open."""
    if has_withdrawn(study, code):
        raise UserError("{code} has withdrawn from this study, so the code cannot be used again", code=code)


def add_person(study: Study, code: str, role: Role) -> str:
    """Add the person unless they are there already, and return their code."""
    code = known_code(study, code) or tidy_code(code)
    if not 0 < len(code) <= MAX_CODE_LENGTH or not code.isprintable():
        raise UserError("a person's code must be 1 to {limit} characters on one line", limit=MAX_CODE_LENGTH)
    with study.writing():
        refuse_withdrawn(study, code)
        study.insert("people", [{"id": code, "role": role}])
    return code


def require_person(study: Study, code: str) -> str:
    if (known := known_code(study, code)) is None:
        raise UserError("there is nobody called {code} in this study", code=code).at(study.path)
    return known


def exclusions(study: Study) -> dict[str, str]:
    """Return those whom the organizer has left out of the scores, with the reasons."""
    read = mentions.reader(study.db)
    return {code: read(reason) for code, reason in study.rows("select person, reason from exclusions")}


def set_exclusion(study: Study, code: str, reason: str | None) -> None:
    """Exclude a person, or with no reason, count them again."""
    with study.writing():
        note_earlier(study, "excluded", {code: "" if code in exclusions(study) else None})
        study.write("delete from exclusions where person = ?", code)
        if reason:
            stored = mentions.with_tokens(study.db, reason)
            study.insert("exclusions", [{"person": code, "reason": stored, "at": study.now()}])
