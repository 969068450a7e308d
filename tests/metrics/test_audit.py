import json

import pytest

from egolink_desktop.media.drawing.scripts import read
from egolink_desktop.metrics.task_audit import audit_task
from egolink_desktop.model.items import Call, Kit, Task, TaskKey

KIT = Kit({"bistro": read("restaurant")["database"]})
ADD = Call("add_dish_to_order", {"user_id": "guest_202", "dish_name": "Ice Cream", "quantity": 1})


def total(quantity):
    dishes = [{"dish_name": "Ice Cream", "quantity": quantity}]
    return Call("compute_total_tax", {"user_id": "guest_202", "dishes": dishes})


def kinds(calls, instruction="You are guest_202.", seen=()):
    task = Task("restaurant1", 1, "restaurant", "bistro", "clip.mp4", instruction, "")
    return [problem.kind for problem in audit_task(task, TaskKey(tuple(calls), seen=seen), KIT)]


def test_every_key_known_to_be_broken_is_found(shared, real_bundle):
    broken = json.loads((shared / "egobench/conformance/broken_keys.json").read_text("utf-8"))
    found = {
        (problem.kind, problem.item)
        for task in real_bundle.tasks
        for problem in audit_task(task, real_bundle.task_keys[task.id], real_bundle.kit)
    }
    names = {
        "unknown_tool": "key_unknown_tool",
        "user_not_in_instruction": "key_user_not_in_instruction",
        "call_errors": "key_call_fails",
    }
    assert {(names[kind], task) for kind, tasks in broken.items() for task in tasks} - found == set()


def test_a_total_is_compared_with_the_order_at_that_point():
    assert kinds([total(2), ADD, total(3)]) == []
    assert kinds([ADD, total(1), total(2)]) == ["key_total_differs"]


def test_a_total_of_something_else_is_left_alone():
    assert kinds([ADD, total(1)], "You are guest_202. Calculate the tax on the newly added dish.") == []


def test_a_user_id_must_be_given_whole():
    assert kinds([ADD], "You are guest_2020.") == ["key_user_not_in_instruction"]


def test_empty_keys_unknown_tools_and_failing_calls():
    assert kinds([]) == ["key_empty"]
    assert kinds([Call("fly", {})]) == ["key_unknown_tool"]
    assert kinds([Call("add_dish_to_order", {"user_id": "guest_202"})]) == ["key_call_fails"]


@pytest.mark.parametrize(
    ("name", "words", "given_away"),
    [
        ("Ice Cream", "You point at the ice cream.", True),
        ("Tea", "You point at a steak instead.", False),
        ("A", "A friend wants a drink a day, with vitamin A.", False),
        ("T", "You want the dish T-bone.", False),
        ("F", "You point at drink F.", True),
    ],
)
def test_an_instruction_gives_away_only_a_whole_name(name, words, given_away):
    assert kinds([ADD], f"You are guest_202. {words}", (name,)) == ["instruction_gives_away"] * given_away
