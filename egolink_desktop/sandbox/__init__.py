"""Private. Track 2's tools and the state that they work on, one sandbox class per domain."""

from collections.abc import Mapping

from egolink_desktop.sandbox.base import Sandbox
from egolink_desktop.sandbox.retail import Retail

__all__ = ["DOMAINS", "KNOWN_DOMAINS", "Sandbox"]

# The domains of the EgoLink 2026 release, and those of them that can be played and scored.
KNOWN_DOMAINS = ("retail", "kitchen", "restaurant", "order")
DOMAINS: Mapping[str, type[Sandbox]] = {"retail": Retail}
