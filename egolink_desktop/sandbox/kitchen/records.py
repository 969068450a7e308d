"""The kitchen's records, and the types that its tools' schemas are made from."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from egolink_desktop.sandbox.fields import Record, lowered, nutrition_record

RecipeName = Annotated[str, "The recipe's whole name."]
RecipeNames = Annotated[list[str], "Whole recipe names."]
IngredientName = Annotated[str, "The ingredient's whole name."]
Amount = Annotated[float, "In units of 100 g: 2.5 is 250 g."]


class Line(TypedDict):
    ingredient_name: IngredientName
    quantity: Amount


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
    """A recipe as the state holds it, which is without its steps."""
    return {
        "name": given["name"].lower(),
        "ingredients": [
            {"ingredient_name": line["ingredient_name"].lower(), "quantity": line["quantity"]}
            for line in given["ingredients"]
        ],
        "allergens": lowered(given.get("allergens", ())),
        "taste": lowered(given.get("taste", ())),
        "nutritional_characteristics": lowered(given.get("nutritional_characteristics", ())),
    }
