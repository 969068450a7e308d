"""Annotators and subjects, known by code."""

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.ids import content_hash
from egolink_desktop.model.work import Role
from egolink_desktop.study.file import Study

MAX_CODE_LENGTH = 40


def people(study: Study, role: Role) -> list[str]:
    return [code for (code,) in study.rows("select id from people where role = ? order by id", role)]


def known_code(study: Study, code: str) -> str | None:
    """The study's spelling of a code: "s01 " and "S01" are one person."""
    found: str | None = study.value("select id from people where id = ? collate nocase", code.strip())
    return found


def roles_of(study: Study, code: str) -> list[Role]:
    return [role for (role,) in study.rows("select role from people where id = ? order by role", code)]


def tombstone(study: Study, code: str) -> str:
    """All that is kept of someone who withdrew. Like `known_code`, it ignores the case of ASCII letters."""
    return content_hash(study.settings.study_id, code.strip().encode(errors="replace").lower().hex())


def has_withdrawn(study: Study, code: str) -> bool:
    return bool(study.value("select 1 from withdrawn where hash = ?", tombstone(study, code)))


def add_person(study: Study, code: str, role: Role) -> str:
    """Adds the person unless they are there already, and returns their code."""
    code = known_code(study, code) or code.strip()
    if not 0 < len(code) <= MAX_CODE_LENGTH or not code.isprintable():
        raise UserError("a person's code must be 1 to {limit} characters on one line", limit=MAX_CODE_LENGTH)
    if has_withdrawn(study, code):
        raise UserError("{code} has withdrawn from this study, so the code cannot be used again", code=code)
    study.insert("people", [{"id": code, "role": role}])
    return code


def require_person(study: Study, code: str) -> str:
    if (known := known_code(study, code)) is None:
        raise UserError("there is nobody called {code} in this study", code=code).at(study.path)
    return known
