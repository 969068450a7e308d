import json

import pytest

from egolink_desktop.formats.episodes import read_run
from egolink_desktop.formats.text import Reading
from egolink_desktop.media.drawing.scripts import read
from egolink_desktop.metrics.task_explanation import explain_episode
from egolink_desktop.model.items import Call


def explain(domain, key, calls):
    return [str(message) for message in explain_episode(domain, read(domain)["database"], key, calls)]


def soup(quantity, dish="Pumpkin Soup"):
    return Call("add_dish_to_order", {"user_id": "guest_101", "dish_name": dish, "quantity": quantity})


@pytest.mark.parametrize("run", ["bent1", "bent2", "bent3"])
def test_there_is_an_explanation_exactly_when_the_official_verdict_is_a_failure(shared, real_bundle, run):
    records = shared / "egobench/conformance"
    episodes = {episode.task: episode for episode in read_run(records / "runs" / run, Reading())}
    verdicts = map(json.loads, (records / f"expected/{run}.jsonl").read_text("utf-8").splitlines())
    succeeded = {v["id"]: v["tool_success"] and v["state_success"] for v in verdicts}
    for task in real_bundle.tasks:
        database, key = real_bundle.kit.databases[task.database], real_bundle.task_keys[task.id]
        lines = [str(m) for m in explain_episode(task.domain, database, key.calls, episodes[task.id].calls)]
        assert bool(lines) != succeeded[task.id], task.id
        assert not any("another type" in line for line in lines), task.id


def test_a_wrong_quantity_is_shown_in_the_nearest_call_and_in_the_state():
    assert explain("restaurant", [soup(2)], [Call("get_dish_price", {"dish_name": "soup"}), soup(1)]) == [
        "Missed: add_dish_to_order (user_id: “guest_101”, dish_name: “Pumpkin Soup”, quantity: 2).",
        "The nearest call to add_dish_to_order was call 2.",
        "In call 2, quantity is 1 where it should be 2.",
        "In the order of guest_101, the quantity of “pumpkin soup” is 1 where it should be 2.",
    ]


def test_a_call_is_compared_only_with_the_key_call_that_it_is_closest_to():
    lines = explain("restaurant", [soup(1, "Ice Cream"), soup(2)], [soup(3)])
    assert [line for line in lines if line.startswith("In call")] == [
        "In call 1, quantity is 3 where it should be 2."
    ]


def test_a_row_pasted_with_its_extra_fields_is_named():
    row = {"dish_name": "Ice Cream", "quantity": 2}
    key, pasted = (
        Call("compute_total_tax", {"user_id": "guest_202", "dishes": [each]})
        for each in (row, {**row, "price": 4})
    )
    assert "price should have been left out" in explain("restaurant", [key], [pasted])[-1]


def test_a_restaurant_made_by_a_wrongly_cased_name_is_named():
    right, wrong = (
        Call("get_dish_price", {"restaurant_name": name, "dish_name": "Mint Tea"})
        for name in ("Green Garden", "green garden")
    )
    (line,) = explain("order", [right], [wrong, right])
    assert line.startswith("A call created the restaurant “green garden”")


def test_a_menu_in_another_order_is_explained():
    key = [
        Call("add_recipe_to_menu", {"user_id": "cook_101", "recipe_name": name})
        for name in ("Tomato Soup", "Cheese Omelette")
    ]
    (line,) = explain("kitchen", key, key[::-1])
    assert line.startswith("In the menu of cook_101, the order is [“carrot rice”, “cheese omelette”,")


def test_an_empty_key_is_explained():
    assert explain("retail", [], []) == ["This task's key has no calls, so no episode can succeed."]
