import pytest

from egolink_desktop.formats.episodes import read_run
from egolink_desktop.formats.text import Reading
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.events import Play
from egolink_desktop.model.work import WHOLE_REQUEST
from egolink_desktop.track2.dialogue.conversation import MAX_CALLS, Conversation, count_turns
from egolink_desktop.track2.dialogue.script import MAX_TURNS
from tests.shop import GREEN, KIT, TASK


def cart(conversation):
    rows = conversation.call("get_cart", {"user_id": "ann"}).result["cart_items"]
    return {row["product_name"]: row["quantity"] for row in rows}


def test_it_resumes_where_it_was_left():
    stored = [Play(0)]
    first = Conversation(TASK, KIT, WHOLE_REQUEST, stored, stored.extend)
    assert stored[1].text.startswith("I am ann. Buy <b>that</b> tea.")
    assert count_turns(stored) == 0
    first.call("add_to_cart", GREEN)
    first.say("Added.")
    assert count_turns(stored) == 1
    assert cart(Conversation(TASK, KIT, WHOLE_REQUEST, stored, stored.extend)) == {
        "black tea": 1,
        "green tea": 2,
    }
    assert [event.kind for event in stored] == ["play", "customer", "call", "agent", "customer", "call"]
    assert count_turns(stored) == 2
    assert TASK.scene not in repr(stored)


def test_an_act_that_cannot_be_stored_did_not_happen():
    full = False

    def record(events):
        if full:
            raise UserError("The disk is full.")

    conversation = Conversation(TASK, KIT, WHOLE_REQUEST, [], record)
    full = True
    with pytest.raises(UserError):
        conversation.call("add_to_cart", GREEN)
    with pytest.raises(UserError):
        conversation.say("Added.")
    full = False
    assert len(conversation.events) == 1
    assert cart(conversation) == {"black tea": 1}


@pytest.mark.parametrize(("act", "limit"), [(lambda c: c.say("Hello"), MAX_TURNS), (cart, MAX_CALLS)])
def test_it_ends_at_the_official_limits(act, limit):
    conversation = Conversation(TASK, KIT, WHOLE_REQUEST, [], list)
    for _ in range(limit):
        act(conversation)
    with pytest.raises(UserError, match="used all"):
        cart(conversation)


def test_turns_are_counted_as_in_a_real_run(real_kit):
    episodes = read_run(real_kit / "results/Qwen3.5-397B-A17B", Reading())
    assert len(episodes) == 32
    assert [count_turns(e.events) for e in episodes] == [e.turns for e in episodes]
