from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from egolink_desktop.metrics._tasks import Verdict, judge_episode
from egolink_desktop.model.items import Call
from egolink_desktop.sandbox import DOMAINS
from tests.track2.shop import GREEN, SHOP, add

Retail = DOMAINS["retail"]


@pytest.mark.parametrize(
    ("calls", "tool_success", "state_success"),
    [
        ([Call("nonesuch", {}), add(product_name="GREEN TEA", qty=2.0, note="extra")], True, True),
        ([add(product_name="green")], True, False),
        ([add(qty="2")], True, False),
        ([add(), add()], True, False),
        ([add(qty=1), add(qty=1)], False, True),
        ([add(user_id="Ann")], False, False),
        ([], False, False),
    ],
)
def test_calls_and_state_are_judged_apart(calls, tool_success, state_success):
    both = tool_success and state_success
    assert judge_episode("retail", SHOP, [add()], calls) == Verdict(
        tool_success, state_success, both, int(tool_success), 1
    )


def test_an_empty_key_is_never_met():
    assert judge_episode("retail", SHOP, [], []) == Verdict(False, True, 0, 0)


def test_a_domain_without_tools_is_refused():
    with pytest.raises(ValueError, match="garage"):
        judge_episode("garage", SHOP, [], [])


VALUES = st.sampled_from(
    [None, True, 0, 1, -1, 1e308, 10**400, "", "ann", "tea", "Black Tea", [], [{}], {"a": 1}]
)


@given(st.data())
def test_any_call_is_answered_and_leaves_the_database_and_other_forks_alone(data):
    database = deepcopy(SHOP)
    initial = Retail(database)
    sandbox = initial.fork()
    for name, tool in Retail.tools.items():
        values = {p: st.just(GREEN[p]) | VALUES if p in GREEN else VALUES for p in tool.parameters}
        before = sandbox.digest()
        result = sandbox.call(name, data.draw(st.fixed_dictionaries(values)))
        if "error" in result or not tool.writes:
            assert sandbox.digest() == before
        assert sandbox.same_state(initial) == (sandbox.digest() == initial.digest())
    assert database == SHOP
    assert initial.digest() == Retail(SHOP).digest()


def test_schemas_take_what_the_real_kits_do(real_bundle):
    def shapes(schemas):
        return {s["name"]: {n: p["type"] for n, p in s["parameters"]["properties"].items()} for s in schemas}

    ours, theirs = shapes(Retail.schemas()), shapes(real_bundle.kit.schemas["retail"])
    for tool in ("add_product", "delete_product"):  # the kit misnames their parameter
        theirs[tool]["name"] = theirs[tool].pop("product_name")
    assert ours == theirs
