"""Which items each subject is to take."""

import json
from collections.abc import Iterable, Mapping, Sequence

from egolink_desktop.model.items import SUPPORT, ItemId, task_item
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.subsets import TASK_SUBSETS
from egolink_desktop.model.work import Assignment, assignment
from egolink_desktop.study.authorship import clips_known_to
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import drafted_on
from egolink_desktop.study.keys import dropped_items
from egolink_desktop.study.milestones import reach
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.stored import Stored

ASSIGNMENTS = Stored(Assignment)
COUNTABLE = "outcome is not null and set_aside is null"  # of an attempt
_DECLINED = "select each.value from milestones, json_each(milestones.value) as each where name = 'declined'"
_ATTEMPTED = "exists (select 1 from attempts where assignment = assignments.id and ({}))"
_FINISHED = _ATTEMPTED.format(COUNTABLE)


def dealt(study: Study, subject: str | None = None) -> list[Assignment]:
    where, values = ("", ()) if subject is None else ("and subject = ?", (subject,))
    return ASSIGNMENTS.select(
        study,
        "assignments",
        f"position is not null and id not in ({_DECLINED}) {where} order by subject, position",
        *values,
    )


def deal(study: Study, queues: Mapping[str, Sequence[Assignment]]) -> None:
    """Adds to the ends of subjects' queues."""
    start = (study.value("select max(position) from assignments") or 0) + 1
    with study.writing():
        placed = [(place, each) for queue in queues.values() for place, each in enumerate(queue, start)]
        study.insert("assignments", (ASSIGNMENTS.row(each) for _, each in placed))
        study.write_each(
            "update assignments set position = ? where id = ?", [(place, each.id) for place, each in placed]
        )
        study.settings.assigned = True


def release(study: Study, assignments: Iterable[Assignment]) -> None:
    """Takes them out of their queues. Whatever was done on them is kept."""
    study.write_each("update assignments set position = null where id = ?", [(a.id,) for a in assignments])


# An item that is no part of the deal, and was only opened before it or was set aside, was never given.
_GIVEN = f"""id not in ({_DECLINED}) and (
    position is not null or {_FINISHED} or not {_ATTEMPTED.format("started < ? or set_aside is not null")})"""


def _given(study: Study, where: str = "true") -> list[Assignment]:
    return ASSIGNMENTS.select(study, "assignments", f"{where} and {_GIVEN}", study.settings.dealt_at)


def ever_given(study: Study) -> list[Assignment]:
    """It includes what a drop-out left undone, even after that was dealt to someone else."""
    return _given(study)


def ever_due(study: Study) -> list[tuple[str, str, list[str]]]:
    """The items of those that are scored, by subject and benchmark."""
    sql = f"""
        select subject, benchmark, json_group_array(item) from assignments not indexed
        where kind = 'scored' and {_GIVEN} group by 1, 2"""
    return [
        (subject, name, json.loads(own)) for subject, name, own in study.rows(sql, study.settings.dealt_at)
    ]


def declined(study: Study) -> list[Assignment]:
    """What subjects chose not to see, after a content warning. It is neither due from them nor wrong."""
    return ASSIGNMENTS.select(study, "assignments", f"id in ({_DECLINED})")


def decline(study: Study, subject: str, refused: Sequence[Assignment]) -> None:
    """A milestone holds it, which a station brings back."""
    with study.writing():
        study.insert("assignments", map(ASSIGNMENTS.row, refused))
        reach(study, subject, "declined", [each.id for each in refused])


def ever_dealt(study: Study) -> list[Assignment]:
    """Also what was taken back from a drop-out; but not what only came with an attempt that was set aside."""
    stray = "select assignment from attempts where set_aside = 'other_deal'"
    return ASSIGNMENTS.select(study, "assignments", f"position is not null or id not in ({stray})")


def drop_outs(study: Study) -> set[str]:
    """Subjects with items that were taken back unfinished."""
    return {each.subject for each in _given(study, f"position is null and not {_FINISHED}")}


def have_begun(study: Study) -> set[str]:
    """The subjects who have opened an item that they were dealt."""
    sql = (
        "select distinct subject from attempts join assignments on assignment = assignments.id where "
        "position is not null"
    )
    return {subject for (subject,) in study.rows(sql)}


def clear_deal(study: Study, subjects: Iterable[str]) -> None:
    whose = [(subject,) for subject in subjects]
    with study.writing():
        study.write_each("update assignments set position = null where subject = ?", whose)
        study.write_each(
            "delete from assignments where subject = ? and id not in (select assignment from attempts)", whose
        )


def eligible_items(study: Study, protocol: Protocol) -> list[ItemId]:
    """What the protocol draws its sample from. Support questions are for practice alone."""
    taken, tasks = [each.name for each in study.benchmarks.values() if protocol.takes(each)], protocol.tasks
    subset = TASK_SUBSETS.get(tasks.subset)
    sql = """
        select benchmark, id from questions where json_extract(facts, '$.split') is not ?
        order by benchmark desc, rowid"""
    found: list[ItemId] = [item for item in study.rows(sql, SUPPORT) if item[0] in taken]
    found += [
        task_item(item)
        for item, flagged in study.rows("select id, flagged from tasks order by rowid")
        if (subset is None or item in subset) and not (flagged and tasks.leave_out_flagged)
    ]
    dropped = dropped_items(study)
    named = {benchmark: set(protocol.items(benchmark).ids) for benchmark in taken}
    return [
        (benchmark, item)
        for benchmark, item in found
        if protocol.sample_of(benchmark) != 0
        and (not named[benchmark] or item in named[benchmark])
        and (benchmark, item) not in dropped
    ]


def own_questions(study: Study, subject: str) -> dict[ItemId, str]:
    """The drafted questions on clips that the subject labelled, with those clips. Their keys may be the subject's."""
    known = clips_known_to(study, subject)
    return drafted_on(study, known) if known else {}


def queue(study: Study, subject: str) -> list[Assignment]:
    """A subject's items in order. In a study where nothing was assigned, that is every item."""
    barred = own_questions(study, subject)
    if study.settings.assigned:
        dropped = dropped_items(study)
        return [
            each
            for each in dealt(study, subject)
            if each.item_id not in dropped and each.item_id not in barred
        ]
    protocol = get_protocol(study)
    usual = {name: protocol.conditions(each)[0] for name, each in study.benchmarks.items()}
    # An item that was begun keeps its condition, so that a change of protocol never repeats it.
    declined_items = {each.item_id for each in declined(study) if each.subject == subject}
    begun = {each.item_id: each for each in ASSIGNMENTS.select(study, "assignments", "subject = ?", subject)}
    return [
        begun.get(item) or assignment(subject, *item, usual[item[0]])
        for item in eligible_items(study, protocol)
        if item not in declined_items and item not in barred
    ]


def progress(study: Study) -> tuple[int, int]:
    """Finished and dealt scored items, of everyone who is not excluded by hand."""
    sql = f"""
        select total({_FINISHED}), count(*)
        from assignments where position is not null and kind = 'scored' and id not in ({_DECLINED})
            and subject not in (select person from exclusions)
            and (benchmark, item) not in (select benchmark, item from dropped)"""
    done, due = study.rows(sql)[0]
    return int(done), due
