"""Changes to the study as a whole that go into its history: amending the protocol, and restoring a backup."""

from collections import Counter
from pathlib import Path

from egolink_desktop.formats.settings_files import read_protocol
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.history import Amended, DimensionSet, Restored
from egolink_desktop.model.protocol import Protocol, changed_fields
from egolink_desktop.operations.scoring.effects import with_effect
from egolink_desktop.report.history import field_texts, move_text
from egolink_desktop.study import restoring
from egolink_desktop.study.answers import finished_answers
from egolink_desktop.study.changing import changing
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import add_entry, entries
from egolink_desktop.study.milestones import RESTORED, reach
from egolink_desktop.study.protocol import frozen_at, get_protocol, set_protocol


def protocol_in(study: Study, file: Path, *, merges: bool, replaces: bool) -> Protocol:
    """Read a protocol's file. Once people have begun, it resets what it does not name only if it is said to."""
    if merges and replaces:
        raise UserError("give --merge or --replace, not both")
    whole, merged = read_protocol(file), read_protocol(file, get_protocol(study))
    reset = changed_fields(merged, whole)
    if reset and not (merges or replaces) and frozen_at(study):
        raise UserError(
            "people have begun, and this file would reset {fields}, which it does not name. Give --merge to keep "
            "them, or --replace to reset them",
            fields=", ".join(reset),
        ).at(file)
    return merged if merges else whole


def amend(study: Study, protocol: Protocol, reason: str = "") -> int | None:
    """Set the protocol. Once that is frozen this is an amendment, and the id of its entry is returned."""
    with changing(study):
        changed = changed_fields(get_protocol(study), protocol)
        return add_entry(study, Amended(changed), reason) if set_protocol(study, protocol, reason) else None


def amend_and_tell(study: Study, protocol: Protocol, reason: str) -> tuple[bool, list[Message]]:
    """Set the protocol. Return whether that is an amendment, and the fields and scores that it changed."""
    old, entry = get_protocol(study), amend(study, protocol, reason)
    moves = with_effect(study, entry).moves if entry else ()
    moved = [move_text(each, study.benchmarks) for each in moves or ()]
    return bool(entry), [*field_texts(changed_fields(old, protocol)), *moved]


def set_dimension(study: Study, question_type: str, dimension: str) -> None:
    with changing(study):
        study.settings.dimensions = {**study.settings.dimensions, question_type: dimension}
        add_entry(study, DimensionSet(question_type, dimension))


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the study's place, and return where the file that it replaced is kept, if there was one."""

    def note(restored: Study, kept: Path | None) -> None:
        lost, undone = set[str](), Counter[str]()
        if kept and not kept.stem.endswith("damaged"):
            with Study.open(kept, is_copy=True) as replaced:
                lost = {each.id for each in finished_answers(replaced) if each.outcome != "missing"}
                held = {each.at for each in entries(restored)}
                undone.update(each.kind for each in entries(replaced) if each.at not in held)
        lost -= {each.id for each in finished_answers(restored)}
        del undone["withdrawal"], undone["migration"]
        with changing(restored):
            add_entry(restored, Restored(len(lost), undone))
            for code, role in restored.settings.station_people:  # a milestone goes home with their work
                if role == "subject":
                    reach(restored, code, RESTORED)

    return restoring.restore(path, backup, note)
