"""This module builds the kitchen's records as its state holds them."""

from collections.abc import Mapping
from typing import Any

from egolink_desktop.track2.sandbox.fields import Record, lowered, lowered_rows, nutrition_record


def ingredient_record(given: Mapping[str, Any]) -> Record:
    return {
        "name": given["name"].lower(),
        "quantity": given["quantity"],
        "category": given["category"].lower(),
        "expiry_date": given.get("expiry_date"),
        "storage_location": given.get("storage_location"),
        "nutrition": nutrition_record(given["nutrition"]) if given.get("nutrition") else None,
    }


def recipe_record(given: Mapping[str, Any]) -> Record:
    """Return a recipe as the state holds it, which is without its steps."""
    return {
        "name": given["name"].lower(),
        "ingredients": lowered_rows(given["ingredients"], "ingredient_name"),
        "allergens": lowered(given.get("allergens", ())),
        "taste": lowered(given.get("taste", ())),
        "nutritional_characteristics": lowered(given.get("nutritional_characteristics", ())),
    }
