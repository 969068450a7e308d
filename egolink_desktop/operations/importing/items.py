"""Storing the questions, tasks and keys of an import."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from egolink_desktop.metrics._task_audit import audit_task
from egolink_desktop.model.benchmarks import Benchmark, Description, is_task
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.items import LETTERS, ItemId, Kit, Question, Task, task_item
from egolink_desktop.operations.importing.giving import Giving, Rows, mostly_same
from egolink_desktop.study import items, keys, runs
from egolink_desktop.study.attempts import set_aside_attempts
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.seats import seat_work
from egolink_desktop.study.sources import Key
from egolink_desktop.study.terms import item_prints, items_changing

NOT_IN_FILE = "no longer in its file"  # the reason for dropping an item that cannot be deleted


def question_rows(questions: Iterable[Question]) -> Rows:
    return {
        each.item: {
            "text": each.text,
            "choices": list(each.choices),
            "clip": each.clip,
            **{f"({name})": fact for name, fact in each.facts.items()},
        }
        for each in questions
    }


def _question(item: Key, row: Mapping[str, Any]) -> Question:
    facts = {name[1:-1]: fact for name, fact in row.items() if name.startswith("(")}
    return Question(item[0], item[1], row["clip"], row["text"], tuple(row["choices"]), facts)


def _wording(row: Mapping[str, Any]) -> object:
    return row["text"], row["clip"], sorted(row["choices"])


def _refuse_other_questions(given: Rows, held: Rows, before: Rows) -> None:
    """Another file's questions under the same ids would take over their answers. A mended copy may."""
    own, theirs = (
        {item: _wording(rows[item]) for item in given.keys() & held.keys() - before.keys()}
        for rows in (given, held)
    )
    if own and not mostly_same(own, theirs):
        raise UserError(
            "the study has a different question with the id {id}. If this file replaces the one that it came from, "
            "remove that source first",
            id=min(item for item in own if own[item] != theirs[item])[1],
        )


def _kept_order(count: int) -> Message:
    return Message(
        "Questions in use that keep their earlier order of choices, by which letters are read: {count}",
        count=count,
    )


def is_about_order(caveat: Message) -> bool:
    return getattr(caveat.arguments.get("cause"), "template", None) == _kept_order(0).template


def _put_questions(giving: Giving, questions: Sequence[Question]) -> list[RowChange]:
    study, given, before = giving.study, question_rows(questions), giving.before("questions")
    held = question_rows(items.all_questions(study)) if given or before else {}
    orphans = {item for item, why in keys.dropped_items(study).items() if why == NOT_IN_FILE}
    _refuse_other_questions(given, {item: row for item, row in held.items() if item not in orphans}, before)
    # Answers are stored by position, so choices that are only listed in another order keep theirs.
    answered = (
        items.items_in_use(study)
        | {(each.benchmark, each.item) for own in runs.run_answers(study).values() for each in own}
        | {each.item_id for each in seat_work(study)}
    )
    changes, reordered = [], 0
    for change in giving.settle("questions", given, lambda: held):
        old, new = change.old, change.new
        if old and new:
            # A fact that a file lacks stays, unless that file gave it.
            new = {name: fact for name, fact in old.items() if name not in before.get(change.key, ())} | new
            if (
                old["choices"] != new["choices"]
                and sorted(old["choices"]) == sorted(new["choices"])
                and (change.key in answered or change.key not in before)
            ):
                reordered += change.key in before
                new["choices"] = old["choices"]
        if old != new:
            changes.append(replace(change, new=new))
    if reordered:
        giving.warn(_kept_order(reordered), qualifies_scores=True)
    items.add_questions(study, (_question(each.key, each.new) for each in changes if not each.old))
    items.update_questions(
        study, (_question(each.key, each.new) for each in changes if each.old and each.new)
    )
    return changes


def _put_tasks(giving: Giving, bundle: Bundle) -> list[RowChange]:
    def parts(kit: Kit) -> Rows:
        return {(part, name): value for part, own in vars(kit).items() for name, value in own.items()}

    study = giving.study
    changes = giving.settle(
        "tasks",
        {task.item: vars(task) for task in bundle.tasks},
        lambda: {task.item: vars(task) for task in items.all_tasks(study)},
    )
    if bundle.tasks:
        held = parts(items.get_kit(study))
        changed = [key for key, value in parts(bundle.kit).items() if held.get(key, value) != value]
        is_known = bool(giving.before("tasks")) or not giving.others("tasks")
        if not is_known and (other := [each.key for each in changes if each.old] + changed):
            raise UserError(
                "the study has another version of {name}; remove that source first, or import this "
                "kit into a new study",
                name=other[0][1],
            )
        giving.changes += [RowChange("kit", key, held[key], parts(bundle.kit)[key]) for key in changed]
        items.put_kit(study, bundle.kit)
    items.put_tasks(study, [Task(**each.new) for each in changes if each.new])
    return changes


def _take_away(giving: Giving, gone: set[ItemId], given: set[ItemId]) -> None:
    """An item that people were dealt is dropped rather than deleted, and comes back with its row."""
    study = giving.study
    in_use = gone & items.items_in_use(study) if gone else set()
    items.delete_items(study, gone - in_use)
    if forgotten := runs.forget_runs_on(study, gone - in_use):
        giving.warn(Message("Models’ answers that were removed with their items: {count}", count=forgotten))
    dropped = keys.dropped_items(study)
    for item in in_use - dropped.keys():
        keys.drop_item(study, item, NOT_IN_FILE)
    for item in (item for item, why in dropped.items() if why == NOT_IN_FILE and item in given):
        keys.restore_item(study, item)
        giving.changes.append(RowChange("tasks" if is_task(item[0]) else "questions", item, None, "restored"))


def _put_keys(giving: Giving, bundle: Bundle, old: Mapping[ItemId, Question]) -> None:
    """A question's key is compared as its place and text, since either may change under it."""
    study = giving.study
    present = {each.item: each for each in items.all_questions(study)}

    def shown(key: object, question: Question | None) -> object:
        return f"{LETTERS[key]}: {question.choices[key]}" if isinstance(key, int) and question else key

    def placed(key: Any, question: Question | None) -> Any:
        """The same choice among the present ones."""
        if not (
            question and isinstance(key, str) and (found := re.fullmatch(r"([A-Z]): (.*)", key, re.DOTALL))
        ):
            return key
        place, text = LETTERS.index(found[1]), found[2]
        return (
            place
            if question.choices[place : place + 1] == (text,)
            else question.choices.index(text)
            if text in question.choices
            else None
        )

    def stored(origin: keys.Origin | None) -> dict[Key, Any]:
        found: dict[Key, Any] = {
            item: shown(key, old.get(item)) for item, key in keys.question_keys(study, origin).items()
        }
        return found | {
            task_item(task): keys.plain_key(key) for task, key in keys.task_keys(study, origin).items()
        }

    given: dict[Key, Any] = {task_item(task): keys.plain_key(key) for task, key in bundle.task_keys.items()}
    for each in bundle.questions:
        if (key := bundle.question_keys.get(each.item)) is not None:
            given[each.item] = (
                shown(placed(shown(key, each), present[each.item]), present[each.item])
                if isinstance(key, int)
                else key
            )
    imported, effective, corrected = stored("import"), stored(None), keys.corrections(study)
    wanted = {change.key: change.new for change in giving.settle("keys", given, lambda: imported)}
    moved = {item for item, each in old.items() if item in present and present[item].choices != each.choices}
    wanted |= {item: imported.get(item) for item in moved - wanted.keys()}
    fresh, outranked = {}, {}
    for item in (item for item in items.item_clips(study) if item in wanted):
        question = present.get(item)
        new, correction = (
            placed(wanted[item], question),
            placed(effective.get(item), question) if item in corrected else None,
        )
        if correction is not None and correction != new:
            outranked[item] = new
            keys.add_keys(study, {item: new}, reason=keys.OUTRANKED)
            keys.add_keys(study, {item: correction}, "correction", corrected[item])
        elif item in effective or new is not None:
            fresh[item] = new
        if imported.get(item) != shown(new, question):
            giving.changes.append(RowChange("keys", item, imported.get(item), shown(new, question)))
    keys.add_keys(study, fresh)
    if outranked:
        giving.warn(
            Message(
                "Keys that stay as you corrected them, and not as the file has them: {count}, such as {id}",
                count=len(outranked),
                id=min(outranked)[1],
            )
        )


def _describe(giving: Giving, told: Description) -> None:
    study = giving.study
    known = {each.name.casefold(): each for each in study.settings.benchmarks}
    if (before := known.get(told.name.casefold(), told)).name != told.name:
        raise UserError("this study spells the benchmark “{name}”", name=before.name)
    study.settings.benchmarks = tuple((known | {told.name.casefold(): told}).values())
    if not get_protocol(study).takes(Benchmark.described(told)):
        giving.warn(Message("The protocol leaves {name} out, so it will not be dealt.", name=told.name))


def put_items(giving: Giving, bundle: Bundle) -> None:
    study = giving.study
    if not (bundle.questions or bundle.tasks or giving.before("questions") or giving.before("tasks")):
        return
    for told in bundle.described:
        _describe(giving, told)
    old, prints, aside = (
        {each.item: each for each in items.all_questions(study)},
        item_prints(study),
        len(set_aside_attempts(study)),
    )
    dropped = {item for item, why in keys.dropped_items(study).items() if why == NOT_IN_FILE}
    with items_changing(study):
        changes = [*_put_questions(giving, bundle.questions), *_put_tasks(giving, bundle)]
    giving.changes += [each for each in changes if each.new or each.key not in dropped]
    gone = {(each.key[0], each.key[1]) for each in changes if not each.new}
    _take_away(giving, gone, {each.item for each in bundle.questions} | {each.item for each in bundle.tasks})
    _put_keys(giving, bundle, old)
    reworded = [
        item for item, its_print in item_prints(study).items() if prints.get(item, its_print) != its_print
    ]
    if forgotten := runs.forget_runs_on(study, reworded):
        giving.warn(
            Message(
                "Models’ answers to the earlier wording that were removed: {count}. Import their "
                "runs again to count them.",
                count=forgotten,
            )
        )
    if (more := len(set_aside_attempts(study)) - aside) > 0:
        giving.warn(Message("Responses to the earlier wording that are set aside: {count}", count=more))
    task_keys = keys.task_keys(study)
    items.flag_tasks(
        study,
        {
            task.id: bool(audit_task(task, task_keys[task.id], bundle.kit))
            for task in bundle.tasks
            if task.id in task_keys
        },
    )
