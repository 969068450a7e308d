"""Erasing a person from a study and its backups."""

import json
import re
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from egolink_desktop.model.errors import UserError
from egolink_desktop.study import people
from egolink_desktop.study.backups import backups, drafts_of
from egolink_desktop.study.file import Study, journal_of, to_json
from egolink_desktop.study.milestones import have_reached
from egolink_desktop.study.waves import pilot_subjects

_NOBODY = "(withdrawn)"


def withdraw(study: Study, code: str, recording: AbstractContextManager[object] | None = None) -> list[Path]:
    """Returns the backups that could not be cleaned, and were deleted. `recording` surrounds the erasing.

    It can be repeated, which finishes a withdrawal that was cut short.
    """
    if not people.has_withdrawn(study, code):
        code = people.require_person(study, code)
    buried = {people.tombstone(study, code), *people.tombstones(study)}
    try:
        with recording or nullcontext():
            _bury(study, buried)
    except UserError as error:
        raise UserError("nothing was erased. {cause}", cause=error.message) from error
    try:
        for draft in drafts_of(study.path):
            draft.unlink()
        deleted = [
            path for path in backups(study) if not _clean_backup(path, study.settings.study_id, buried)
        ]
    except OSError as error:
        raise UserError(
            "{code} is erased from the study, but not from this backup ({reason}); delete it and withdraw again",
            code=code,
            reason=error.strerror,
        ).at(error.filename) from error
    try:
        _compact(study)
    except UserError as error:
        raise UserError(
            "{code} is erased from the study and its backups, of which {count} had to be deleted. Traces may be left "
            "in the study’s unused space until you withdraw them again. {cause}",
            code=code,
            count=len(deleted),
            cause=error.message,
        ) from error
    return deleted


def erase(study: Study, buried: set[str]) -> None:
    """Erases whoever has one of these tombstones from this file, and keeps the tombstones."""
    _bury(study, buried)
    _compact(study)


def _compact(study: Study) -> None:
    """Deleted rows are overwritten, but their copies in index pages that were split may not be."""
    study.rows("vacuum")


def _bury(study: Study, buried: set[str]) -> None:
    everyone = """
        select id from people union select subject from assignments union select subject from milestones
        union select owner from segment_changes where origin = 'annotator'
        union select owner from note_changes where origin = 'annotator'"""
    with study.writing():
        study.insert("withdrawn", ({"hash": each} for each in sorted(buried)))
        for (code,) in study.rows(everyone):
            if people.is_among(study, code, buried):
                _count(study, code)
                _delete(study, code)
                _unname(study, code)


def _count(study: Study, code: str) -> None:
    """For the participant flow, which can no longer tell afterwards."""
    counts = Counter(study.settings.withdrawals)
    if "subject" not in people.roles_of(study, code) or code in pilot_subjects(study):
        counts["others"] += 1
    elif code in have_reached(study, "consent"):
        counts["consented"] += 1
    study.settings.withdrawals = counts


def _unname(study: Study, code: str) -> None:
    """Takes the code out of the history, of files' names and of the organizer's reasons."""
    named = re.compile(rf"(?<![^\W_]){re.escape(code)}(?![^\W_])", re.IGNORECASE)

    def without(value: Any) -> Any:
        match value:
            case [str(template), dict(arguments)]:
                return [template, {name: without(each) for name, each in arguments.items()}]
            case list():
                return list(map(without, value))
        return named.sub(_NOBODY, value) if isinstance(value, str) else value

    # An exclusion's reason is about the person.
    sql = "update history set reason = '' where kind = 'exclusion' and json_extract(summary, '$[1].code') = ?"
    study.write(sql, code)
    study.write("delete from problems where instr(message, ?)", to_json(code))
    for table, columns in (("history", ("summary", "details")), ("sources", ("caveats",))):
        for row, column in product(study.table(table), columns):
            study.write(
                f"update {table} set {column} = ? where id = ?",
                to_json(without(json.loads(row[column]))),
                row["id"],
            )
    texts = (
        *(("sources", column) for column in ("name", "path", "owner", "stamps")),
        *((table, "reason") for table in ("history", "keys", "dropped", "protocols", "exclusions")),
    )
    for table, column in texts:
        found = study.rows(f"select rowid, {column} from {table} where {column} != ''")
        study.write_each(
            f"update {table} set {column} = ? where rowid = ?",
            [(without(text), row) for row, text in found if named.search(text)],
        )


def _delete(study: Study, code: str) -> None:
    study.write("delete from people where id = ?", code)
    for table in ("replaced", "source_rows", "packs", "exclusions"):
        study.write(f"delete from {table} where person = ?", code)
    study.write("delete from milestones where subject = ?", code)
    study.write("delete from assignments where subject = ?", code)  # and so their attempts and events
    study.write("delete from clip_assignments where annotator = ?", code)
    for table in ("segment_changes", "note_changes"):
        study.write(f"delete from {table} where origin = 'annotator' and owner = ?", code)
        study.write(f"update {table} set author = ? where author = ?", _NOBODY, code)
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
    study.write("update note_changes set boxes = replace(boxes, ?, ?) where origin = 'gold'", old, new)
    study.settings.examples = tuple(
        replace(each, person=each.person.replace(old, new)) for each in study.settings.examples
    )


def _clean_backup(path: Path, study_id: str, buried: set[str]) -> bool:
    try:
        with Study.open(path, is_copy=True) as backup:
            if backup.settings.study_id == study_id:
                erase(backup, buried)
    except UserError:
        # A backup that cannot be cleaned must not outlive the withdrawal.
        journal_of(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
        return False
    return True
