"""A restaurant's records, and the types that its tools' schemas are made from."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypedDict

from egolink_desktop.sandbox.fields import Record, catalogue_record, lowered

LooseName = Annotated[str, "A dish's name, or part of it."]
DishName = Annotated[str, "The dish's whole name."]
SetMealName = Annotated[str, "The set meal's whole name."]
Servings = Annotated[float, "How many."]


class Line(TypedDict):
    dish_name: str
    quantity: int


class Part(TypedDict):
    dish_name: DishName
    quantity: Servings


Lines = Annotated[list[Line], "Whole names of dishes or set meals, with how many of each."]


def dish_record(given: Mapping[str, Any]) -> Record:
    return catalogue_record(given, allergens=lowered(given.get("allergens", ())))


def set_meal_record(name: str, parts: Iterable[Part], price: float, discount: float) -> Record:
    """The parts are kept as given, in their own case and with any extra keys."""
    return {
        "name": name.lower(),
        "included_dishes": parts,
        "set_meal_price": price,
        "set_meal_discount": discount,
    }
