"""This module words the desk's values, lists and costs in the window's language."""

from typing import Any

from egolink_desktop.track2.aids.facts import Listing
from egolink_desktop.track2.aids.wording import inline, percent_off
from egolink_desktop.ui.text import tr


def discount_meaning(name: str, value: Any) -> str:
    """Return what a discount takes off, or nothing for any other value."""
    if (percent := percent_off(name, value)) is None:
        return ""
    return tr("no discount") if percent == "0" else tr("{percent}% off", percent=percent)


def explained(name: str, value: Any) -> str:
    """Return a value on one line, and a discount as “0.7, 30% off”."""
    return ", ".join(filter(None, (inline(value), discount_meaning(name, value))))


def listing_title(listing: Listing) -> str:
    return tr("{list}: out of date", list=listing.title) if listing.stale else listing.title


def call_count(count: int) -> str:
    return {0: tr("no call"), 1: tr("1 call")}.get(count) or tr("{count} calls", count=count)
