"""Which items each subject is to take."""

from collections.abc import Iterable, Mapping, Sequence

from egolink_desktop.model.items import SUPPORT, TRACK2, ItemId
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.subsets import TASK_SUBSETS
from egolink_desktop.model.work import Assignment, assignment
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.keys import dropped_items
from egolink_desktop.study.protocol import get_protocol

_FIELDS = "id, subject, benchmark, item, condition, kind"
_FINISHED = "select assignment from attempts where outcome is not null"


def is_assigned(study: Study) -> bool:
    """It stays so when everyone who was dealt items has withdrawn."""
    return bool(study.setting("assigned"))


def dealt(study: Study, subject: str | None = None) -> list[Assignment]:
    where, values = ("", ()) if subject is None else ("and subject = ?", (subject,))
    sql = f"select {_FIELDS} from assignments where position is not null {where} order by subject, position"
    return [Assignment(*found) for found in study.rows(sql, *values)]


def deal(study: Study, queues: Mapping[str, Sequence[Assignment]]) -> None:
    """Adds to the ends of subjects' queues."""
    start = (study.value("select max(position) from assignments") or 0) + 1
    with study.writing():
        study.db.conn.executemany(
            f"insert into assignments ({_FIELDS}, position) values (?, ?, ?, ?, ?, ?, ?) "
            "on conflict (id) do update set position = excluded.position",
            [
                (*vars(each).values(), place)
                for queue in queues.values()
                for place, each in enumerate(queue, start)
            ],
        )
        study.set_setting("assigned", True)


def release(study: Study, assignments: Iterable[Assignment]) -> None:
    """Takes them out of their queues. Whatever was done on them is kept."""
    with study.writing():
        study.db.conn.executemany(
            "update assignments set position = null where id = ?", [(a.id,) for a in assignments]
        )


def _given(study: Study, where: str = "true") -> list[Assignment]:
    """An item that was only opened before the deal, and is no part of it, was never given."""
    sql = f"""
        select {_FIELDS} from assignments where {where} and (
            position is not null or id in ({_FINISHED})
            or id not in (select assignment from attempts where started < ?))"""
    return [Assignment(*found) for found in study.rows(sql, study.setting("dealt_at", ""))]


def ever_given(study: Study) -> list[Assignment]:
    """It includes what a drop-out left undone, even after that was dealt to someone else."""
    return _given(study)


def drop_outs(study: Study) -> set[str]:
    """Subjects with items that were taken back unfinished."""
    return {each.subject for each in _given(study, f"position is null and id not in ({_FINISHED})")}


def deal_is_begun(study: Study) -> bool:
    sql = "select 1 from attempts join assignments on assignment = assignments.id where position is not null"
    return study.value(f"{sql} limit 1") is not None


def clear_deal(study: Study) -> None:
    with study.writing():
        study.write("update assignments set position = null")
        study.write("delete from assignments where id not in (select assignment from attempts)")
        study.set_setting("dealt_at", now())


def eligible_items(study: Study, protocol: Protocol) -> list[ItemId]:
    """What the protocol draws its sample from. Support questions are for practice alone."""
    questions, tasks = protocol.questions, protocol.tasks
    subset = TASK_SUBSETS.get(tasks.subset)
    sql = """
        select benchmark, id from questions where json_extract(facts, '$.split') is not ?
        order by benchmark desc, rowid"""
    found: list[ItemId] = [item for item in study.rows(sql, SUPPORT) if item[0] in questions.benchmarks]
    found += [
        (TRACK2, item)
        for item, flagged in study.rows("select id, flagged from tasks order by rowid")
        if (subset is None or item in subset) and not (flagged and tasks.leave_out_flagged)
    ]
    dropped = dropped_items(study)
    named = {benchmark: set(protocol.items(benchmark).ids) for benchmark in (*questions.benchmarks, TRACK2)}
    return [
        (benchmark, item)
        for benchmark, item in found
        if protocol.items(benchmark).sample != 0
        and (not named[benchmark] or item in named[benchmark])
        and (benchmark, item) not in dropped
    ]


def queue(study: Study, subject: str) -> list[Assignment]:
    """A subject's items in order. In a study where nothing was assigned, that is every item."""
    if is_assigned(study):
        dropped = dropped_items(study)
        return [given for given in dealt(study, subject) if (given.benchmark, given.item) not in dropped]
    protocol = get_protocol(study)
    usual = {
        benchmark: protocol.conditions(benchmark)[0] for benchmark in (*protocol.questions.benchmarks, TRACK2)
    }
    # An item that was begun keeps its condition, so that a change of protocol never repeats it.
    stored = study.rows(f"select {_FIELDS} from assignments where subject = ?", subject)
    begun = {(found[2], found[3]): Assignment(*found) for found in stored}
    return [
        begun.get(item) or assignment(subject, *item, usual[item[0]])
        for item in eligible_items(study, protocol)
    ]
