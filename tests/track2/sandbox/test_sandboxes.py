"""The sandboxes' rules that the official records show little of."""

import random
from copy import deepcopy

import pytest

from egolink_desktop.metrics import judge_episode
from egolink_desktop.model.items import Call
from egolink_desktop.track2.sandbox import DOMAINS
from tests.shop import SHOP
from tests.track2.sandbox.digest import digest

TEA = {"name": "Tea", "category": "Drinks", "price": 11, "tax_rate": 0.1, "discount": 1}
DATABASES = {
    "retail": SHOP,
    "kitchen": {
        "ingredients": [{"name": "Tea", "category": "drinks", "quantity": 1}],
        "recipes": [{"name": "Tea", "ingredients": [{"ingredient_name": "tea", "quantity": 1}]}],
        "user_menus": [{"user_id": "ann", "recipes": ["Tea"]}],
    },
    "restaurant": {"dishes": [TEA]},
    "order": {"dishes": [{**TEA, "restaurant_name": "Inn"}]},
}
ONE_TEA = [{"dish_name": "tea", "quantity": 1}]
ODD_VALUES = [None, True, 0, -1, 1e308, 10**400, "", "2", [], [{}], {"a": 1}]
PLAIN_VALUES = {"string": "tea", "number": 1, "array": [], "object": {}}


def shape(schema):
    return {
        "type": schema["type"],
        "properties": {name: shape(each) for name, each in schema.get("properties", {}).items()},
        "required": sorted(schema.get("required", ())),
        "items": shape(schema["items"]) if "items" in schema else None,
    }


@pytest.mark.parametrize("domain", DOMAINS)
def test_schemas_have_the_real_kits_tools_parameters_and_required_lists(real_bundle, domain):
    ours, theirs = DOMAINS[domain].schemas(), real_bundle.kit.schemas[domain]
    assert {s["name"]: shape(s["parameters"]) for s in ours} == {
        s["name"]: shape(s["parameters"]) for s in theirs
    }
    assert all(schema["description"] for schema in ours)


@pytest.mark.parametrize("domain", DOMAINS)
def test_any_call_is_answered_and_leaves_the_database_and_other_forks_alone(domain):
    chance, database = random.Random(1), deepcopy(DATABASES[domain])
    initial = DOMAINS[domain](database)
    for _ in range(40):
        sandbox, replayed = initial.fork(), initial.fork()
        for tool in chance.choices(list(sandbox.tools.values()), k=30):
            schemas = tool.schema()["parameters"]["properties"].values()
            plain = {name: PLAIN_VALUES[s["type"]] for name, s in zip(tool.parameters, schemas, strict=True)}
            plain |= {k: v for k, v in {"user_id": "ann", "restaurant_name": "Inn"}.items() if k in plain}
            given = {k: v if chance.random() < 0.8 else chance.choice(ODD_VALUES) for k, v in plain.items()}
            assert isinstance(sandbox.call(tool.name, given), dict)
            replayed.replay(tool.name, given)
        assert sandbox.same_state(replayed)
        assert sandbox.same_state(initial) == (digest(sandbox) == digest(initial))
    assert database == DATABASES[domain]
    assert digest(initial) == digest(DOMAINS[domain](database))


@pytest.mark.parametrize(
    ("tool", "parameters", "harmless"),
    [
        ("get_dish_price", {"dish_name": "tea"}, False),
        ("get_dish_price", {}, True),
        ("compute_total_payment", {"user_id": "ann", "dishes": ONE_TEA}, True),
    ],
)
def test_a_wrongly_cased_restaurant_spoils_the_state_except_in_a_total(tool, parameters, harmless):
    calls = [Call(tool, {"restaurant_name": "inn", **parameters})]
    assert judge_episode("order", DATABASES["order"], [], calls).state_success is harmless


def test_a_restaurant_stores_a_quantity_given_as_text_and_cannot_add_to_it():
    sandbox, line = DOMAINS["restaurant"](DATABASES["restaurant"]), {"user_id": "ann", "dish_name": "Tea"}
    sandbox.call("add_dish_to_order", {**line, "quantity": "2"})
    assert "error" in sandbox.call("add_dish_to_order", {**line, "quantity": 1})
    assert sandbox.state()["user_orders"] == {"ann": [{"dish_name": "tea", "quantity": "2"}]}


def test_true_and_one_leave_different_states():
    key, calls = (
        [Call("add_dish_to_order", {"user_id": "ann", "dish_name": "Tea", "quantity": q})] for q in (1, True)
    )
    assert not judge_episode("restaurant", DATABASES["restaurant"], key, calls).state_success


def test_a_catalogue_tool_fails_as_documented_and_works_with_its_real_parameter():
    sandbox = DOMAINS["restaurant"](DATABASES["restaurant"])
    assert "error" in sandbox.call("update_dish_price", {"dish_name": "Tea", "new_price": 5})
    sandbox.call("update_dish_price", {"name": "Tea", "new_price": 5})
    assert sandbox.call("compute_total_payment", {"user_id": "ann", "dishes": ONE_TEA})["total"] == 5
