"""This package holds Track 2's tools and the state that they work on, with one sandbox class for each domain."""

from collections.abc import Mapping

from egolink_desktop.track2.sandbox.base import Sandbox
from egolink_desktop.track2.sandbox.dining import Order, Restaurant
from egolink_desktop.track2.sandbox.kitchen import Kitchen
from egolink_desktop.track2.sandbox.retail import Retail

__all__ = ["DOMAINS", "Sandbox"]

DOMAINS: Mapping[str, type[Sandbox]] = {
    "retail": Retail,
    "kitchen": Kitchen,
    "restaurant": Restaurant,
    "order": Order,
}
