"""This module builds a restaurant's records as its state holds them."""

from collections.abc import Mapping
from typing import Any

from egolink_desktop.track2.sandbox.fields import Record, catalogue_record, lowered


def dish_record(given: Mapping[str, Any]) -> Record:
    return catalogue_record(given, allergens=lowered(given.get("allergens", ())))


def set_meal_record(name: str, given: Mapping[str, Any]) -> Record:
    """Return a set meal. Its dishes are kept as given, in their own case and with any extra keys."""
    return {
        "name": name.lower(),
        "included_dishes": given["included_dishes"],
        "set_meal_price": given.get("set_meal_price", 0.0),
        "set_meal_discount": given.get("set_meal_discount", 1.0),
    }
