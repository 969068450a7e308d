"""The terms on which attempts are made: the protocol in force, and fingerprints of items and clips."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from egolink_desktop.model.benchmarks import TRACK2, is_task
from egolink_desktop.model.clips import same_file
from egolink_desktop.model.ids import content_id
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.study import items
from egolink_desktop.study.file import Study


def keep_terms(study: Study, protocol: Protocol) -> str:
    """Returns its hash."""
    study.insert("terms", [{"hash": (hashed := protocol.hash), "protocol": protocol.model_dump_json()}])
    return hashed


def all_terms(study: Study) -> dict[str, Protocol]:
    """Every protocol under which something was attempted, by hash."""
    return {
        hashed: Protocol.model_validate_json(stored)
        for hashed, stored in study.rows("select hash, protocol from terms")
    }


def item_prints(study: Study, only: ItemId | None = None) -> dict[ItemId, str]:
    """What a subject meets of each item, hashed. Its key and groups are no part of that."""
    own, values = ("and benchmark = ? and id = ?", only) if only else ("", ())
    sql = f"""
        select benchmark, id, clip, wording, rest from (
            select benchmark, id, clip, text as wording, choices as rest from questions
            union all select ?, id, clip, instruction, database from tasks
        ) where true {own}"""

    @cache
    def database(name: str) -> str:
        return content_id(study.value("select value from kit where part = 'databases' and name = ?", name))

    return {
        (benchmark, item): content_id(clip, wording, database(rest) if is_task(benchmark) else rest)[:16]
        for benchmark, item, clip, wording, rest in study.rows(sql, TRACK2.name, *values)
    }


@contextmanager
def items_changing(study: Study) -> Iterator[None]:
    """Afterwards, attempts at a wording that is gone are set aside, and those at one that is back count again."""
    sql = (
        "select attempts.id, benchmark, item, item_print from attempts join assignments on assignment = "
        "assignments.id"
    )
    made = study.rows(f"{sql} where kind != 'attention' and coalesce(set_aside, 'other_item') = 'other_item'")
    before = item_prints(study) if made else {}
    yield
    after, updates = item_prints(study) if made else {}, []
    for attempt, benchmark, item, its_print in made:
        if (was := before.get((benchmark, item))) != (present := after.get((benchmark, item))):
            its_print = its_print or was  # in format 1 an item could not change
            updates.append((its_print, None if its_print == present else "other_item", attempt))
    study.write_each("update attempts set item_print = ?, set_aside = ? where id = ?", updates)


def clip_prints(study: Study) -> dict[str, str]:
    return dict(study.rows("select id, fingerprint from clips where fingerprint is not null"))


def set_clip_prints(study: Study, by_clip: Mapping[str, str]) -> None:
    study.write_each(
        "update clips set fingerprint = ? where id = ?", [(new, clip) for clip, new in by_clip.items()]
    )


def clips_in_use(study: Study) -> set[str]:
    """Those that labels or attempts refer to."""
    shown = items.item_clips(study)
    attempted = study.rows(
        "select distinct benchmark, item from assignments join attempts on assignment = assignments.id"
    )
    labelled = study.rows(
        "select clip from segment_changes union select clip from note_changes where status != 'todo'"
    )
    return {shown[item] for item in attempted if item in shown} | {clip for (clip,) in labelled}


def use_clip(study: Study, clip: str, seen: str | None) -> None:
    """Notes the file that someone is about to work on, unless earlier work rests on another."""
    known = study.value("select fingerprint from clips where id = ?", clip)
    if seen and seen != known and (not known or same_file(known, seen) or clip not in clips_in_use(study)):
        set_clip_prints(study, {clip: seen})
