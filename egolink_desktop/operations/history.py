"""Changes that go into the study's history, each with the scores before and after."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from egolink_desktop.model.errors import Message
from egolink_desktop.model.names import name_of, term_of
from egolink_desktop.model.protocol import Protocol, changed_fields
from egolink_desktop.operations.scoring.localization import localization_results
from egolink_desktop.operations.scoring.scorer import Scorer
from egolink_desktop.study import restoring, withdrawal
from egolink_desktop.study.file import Study, now, to_json
from egolink_desktop.study.history import (
    Entry,
    Headline,
    Kind,
    Move,
    RowChange,
    add_entry,
    entries,
    has_responses,
    mark_late,
)
from egolink_desktop.study.keys import forget_changes_since
from egolink_desktop.study.people import known_code
from egolink_desktop.study.protocol import get_protocol, set_protocol
from egolink_desktop.study.runs import has_runs

Headlines = dict[tuple[str, str, str], Headline]  # by benchmark, condition and who
_LONGEST_VALUE = 120


def headlines(study: Study) -> Headlines:
    scorer = Scorer.of(study)
    found = {
        cell: Headline(len(group), fmean(each.observation.success for each in group if each.observation))
        for cell, group in scorer.cells.items()
    }
    for result in (*scorer.models, *localization_results(study)):
        found[result.benchmark.name, result.condition, result.who] = Headline(
            result.score.n, result.score.score
        )
    return found


def moves_between(before: Headlines, after: Headlines) -> list[Move]:
    cells = sorted(before | after)
    return [
        Move(*cell, before.get(cell), after.get(cell))
        for cell in cells
        if before.get(cell) != after.get(cell)
    ]


@dataclass
class Record:
    """What a change says of itself. One that leaves `summary` unset changed nothing, and gets no entry."""

    summary: Message | None = None
    details: list[Message] = field(default_factory=list)
    rows: list[RowChange] = field(default_factory=list)
    moves: Sequence[Move] = ()  # known once the change is done


@contextmanager
def recorded(study: Study, kind: Kind, reason: str = "", summary: Message | None = None) -> Iterator[Record]:
    """One transaction for a change and its entry."""
    with study.writing():
        is_late = has_responses(study)
        record, before = Record(summary), headlines(study) if is_late or has_runs(study) else None
        yield record
        if record.summary:
            moves = None if before is None else moves_between(before, headlines(study))
            add_entry(
                study,
                Entry(now(), kind, record.summary, reason, record.details, is_late, moves),
                record.rows,
            )
            record.moves = moves or ()


def disclose_changes_since(study: Study, at: str) -> None:
    """For responses that were given at this time and have only now arrived: what was done meanwhile came late."""
    mark_late(study, at)
    with study.writing(undo=True):
        before = headlines(study) if forget_changes_since(study, at) else None
    if before is not None:
        summary = Message("Keys were changed, or items dropped, while responses were on a station.")
        add_entry(
            study, Entry(now(), "key", summary, is_late=True, moves=moves_between(before, headlines(study)))
        )


def shown_value(value: object) -> str:
    text = "–" if value is None else value if isinstance(value, str) else to_json(value)
    return textwrap.shorten(text, _LONGEST_VALUE, placeholder="…") if " " in text else text[:_LONGEST_VALUE]


def row_text(change: RowChange) -> Message:
    old, new = change.old, change.new
    if isinstance(old, dict) and isinstance(new, dict):
        old, new = (
            {name: value for name, value in one.items() if other.get(name) != value}
            for one, other in ((old, new), (new, old))
        )
    return Message(
        "{kind} {key}: {old} → {new}",
        kind=name_of(change.kind),
        key=" ".join(filter(None, change.key)),
        old=shown_value(old),
        new=shown_value(new),
    )


def amend(study: Study, protocol: Protocol, reason: str = "") -> Record:
    """Sets the protocol. Once that is frozen, this is an amendment and has an entry."""
    with recorded(study, "amendment", reason) as record:
        record.details = [
            Message("{place}: {old} → {new}", place=place, old=shown_value(old), new=shown_value(new))
            for place, (old, new) in changed_fields(get_protocol(study), protocol).items()
        ]
        if set_protocol(study, protocol, reason):
            record.summary = Message("The protocol was amended.")
    return record


def set_dimension(study: Study, question_type: str, dimension: str) -> None:
    summary = Message(
        "Questions of the type {type} now count in {dimension}.",
        type=question_type,
        dimension=term_of(dimension),
    )
    with study.writing():
        study.settings.dimensions = {**study.settings.dimensions, question_type: dimension}
        add_entry(
            study, Entry(now(), "setting", summary, is_late=has_responses(study), moves=())
        )  # only groups move


def withdraw(study: Study, code: str) -> list[Path]:
    """Returns the backups that could not be cleaned, and were deleted."""
    summary = Message("Someone withdrew, and their work was erased.") if known_code(study, code) else None
    return withdrawal.withdraw(study, code, recorded(study, "withdrawal", summary=summary))


def restore(path: Path, backup: Path) -> Path | None:
    """Returns where the file that was replaced is kept, if there was one."""

    def note(restored: Study, kept: Path | None) -> None:
        before, undone = None, []
        if kept and not kept.stem.endswith("damaged"):
            with Study.open(kept) as replaced:
                before = headlines(replaced) if has_responses(replaced) or has_responses(restored) else None
                held = {each.at for each in entries(restored)}
                undone = [
                    Message("Undone: {what}", what=each.summary)
                    for each in entries(replaced)
                    if each.at not in held and each.kind not in ("withdrawal", "migration")
                ]
        moves = None if before is None else moves_between(before, headlines(restored))
        summary = Message("Restored the backup {name}.", name=backup.name)
        add_entry(
            restored,
            Entry(
                now(), "restore", summary, "", undone, before is not None or has_responses(restored), moves
            ),
        )

    return restoring.restore(path, backup, note)
