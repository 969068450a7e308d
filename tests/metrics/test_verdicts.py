from copy import deepcopy

import pytest

from egolink_desktop.metrics.tasks import Verdict, judge_episode
from egolink_desktop.model.items import Call
from tests.shop import SHOP, add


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
    assert judge_episode("retail", SHOP, [add()], calls) == Verdict(
        tool_success, state_success, int(tool_success), 1
    )


def test_an_empty_key_is_never_met():
    assert judge_episode("retail", SHOP, [], []) == Verdict(False, True, 0, 0)


def test_a_domain_without_tools_is_refused():
    with pytest.raises(ValueError, match="garage"):
        judge_episode("garage", SHOP, [], [])


def test_a_database_edited_between_episodes_is_read_afresh():
    database, key = deepcopy(SHOP), [Call("clear_cart", {"user_id": "zed"})]
    assert judge_episode("retail", database, key, []).state_success
    database["user_carts"] = [{"user_id": "zed"}]
    assert not judge_episode("retail", database, key, []).state_success
