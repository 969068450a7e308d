"""This module excludes a person by hand. The protocol’s own rules are applied in `model/counting.py`."""

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.history import Entry, Excluded
from egolink_desktop.scoring.effects import with_effect
from egolink_desktop.study import people
from egolink_desktop.study.changing import changing
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import add_entry


def exclude(study: Study, code: str, reason: str | None) -> Entry | None:
    """Leave a person out of the scores, or count them again if `reason` is None. Return None if nothing changed."""
    code = people.require_person(study, code)
    if reason is not None and not reason.strip():
        raise UserError("give a reason, which the report will state")
    reason = reason and reason.strip()
    with changing(study):
        if people.exclusions(study).get(code) == reason:
            return None
        people.set_exclusion(study, code, reason)
        entry = add_entry(study, Excluded(is_undo=not reason, people=[code]), reason or "")
    return with_effect(study, entry)
