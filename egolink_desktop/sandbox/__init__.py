"""Track 2's tools and the state that they work on, with one sandbox class for each domain."""

from collections.abc import Mapping

from egolink_desktop.sandbox.base import Sandbox
from egolink_desktop.sandbox.dining.order import Order
from egolink_desktop.sandbox.dining.restaurant import Restaurant
from egolink_desktop.sandbox.kitchen.tools import Kitchen
from egolink_desktop.sandbox.retail.tools import Retail

__all__ = ["DOMAINS", "Sandbox"]

DOMAINS: Mapping[str, type[Sandbox]] = {
    "retail": Retail,
    "kitchen": Kitchen,
    "restaurant": Restaurant,
    "order": Order,
}
