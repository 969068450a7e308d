"""This module holds what people are told about tasks, which is what models are told in their prompt."""

from egolink_desktop.model.errors import Message
from egolink_desktop.track2.dialogue.conversation import CALL_ALLOWANCE
from egolink_desktop.track2.dialogue.script import MAX_TURNS

BRIEFING = (
    Message(
        "You are a service agent. The clip shows what your customer sees and points at; they do not know its name."
    ),
    Message(
        "A customer’s cart, order, menu or shopping list may already hold items. Fetch it before you total it."
    ),
    Message(
        "Only what you do with the tools counts. Make each total with the tool that takes a list, "
        "even if you could work it out yourself."
    ),
    Message(
        "A discount is a factor: 0.7 is 30% off, and 1 is none. In the kitchen, a quantity of 1 is 100 g."
    ),
    Message(
        "If you add the wrong thing, remove it again: the cart, order or list is judged as you "
        "leave it. Copy names, prices, user ids and restaurants exactly."
    ),
    Message(
        "Each task allows {turns} messages and {calls} tool calls.", turns=MAX_TURNS, calls=CALL_ALLOWANCE
    ),
)


def milestone_of(domain: str) -> str:
    return f"briefing/{domain}"
