"""Erasing a person from a study and its backups."""

from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.study import people
from egolink_desktop.study.backups import backups, drafts_of
from egolink_desktop.study.file import Study, journal_of


def withdraw(study: Study, code: str) -> None:
    """It can be repeated, which finishes a withdrawal that was cut short."""
    if not people.has_withdrawn(study, code):
        code = people.require_person(study, code)
    buried = {people.tombstone(study, code), *tombstones(study)}
    erase(study, buried)
    try:
        for draft in drafts_of(study.path):
            draft.unlink()
        for path in backups(study):
            _erase_from_backup(path, study.settings.study_id, buried)
    except OSError as error:
        raise UserError(
            "{code} is erased from the study, but not from this backup ({reason}); delete it and withdraw again",
            code=code,
            reason=error.strerror,
        ).at(error.filename) from error


def tombstones(study: Study) -> set[str]:
    return {each for (each,) in study.rows("select hash from withdrawn")}


def erase(study: Study, buried: set[str]) -> None:
    """Erases whoever has one of these tombstones from this file, and keeps the tombstones."""
    with study.writing():
        study.insert("withdrawn", ({"hash": each} for each in sorted(buried)))
        for (code,) in study.rows("select distinct id from people"):
            if people.tombstone(study, code) in buried:
                _delete(study, code)
    # Deleted rows are overwritten, but their copies in index pages that were split may not be.
    study.rows("vacuum")


def _delete(study: Study, code: str) -> None:
    study.write("delete from people where id = ?", code)
    study.write("delete from milestones where subject = ?", code)
    study.write("delete from assignments where subject = ?", code)  # and so their attempts and events
    study.write("delete from clip_assignments where annotator = ?", code)
    for table in ("segment_changes", "note_changes"):
        study.write(f"delete from {table} where origin = 'annotator' and owner = ?", code)
        study.write(f"update {table} set author = '(withdrawn)' where author = ?", code)
    settings = study.settings
    settings.simulated_people = tuple(each for each in settings.simulated_people if each != code)
    settings.station_people = tuple(each for each in settings.station_people if each[0] != code)
    _rename_matches(study, code)


def _rename_matches(study: Study, code: str) -> None:
    """Adjudication tells apart two people who were described alike by adding their annotator's code."""
    old, new = f" ({code})", f" (#{people.tombstone(study, code)[:4]})"
    study.settings.person_matches = tuple(
        (clip, annotator, person, name.replace(old, new))
        for clip, annotator, person, name in study.settings.person_matches
        if annotator != code
    )
    study.write("update segment_changes set person = replace(person, ?, ?) where origin = 'gold'", old, new)


def _erase_from_backup(path: Path, study_id: str, buried: set[str]) -> None:
    try:
        with Study.open(path, is_copy=True) as backup:
            if backup.settings.study_id == study_id:
                erase(backup, buried)
    except UserError:
        # A backup that cannot be cleaned must not outlive the withdrawal.
        journal_of(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
