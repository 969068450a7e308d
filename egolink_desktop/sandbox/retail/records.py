"""The shop's records, and the types that its tools' schemas are made from."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypedDict

from egolink_desktop.sandbox.fields import Record, catalogue_record

LooseName = Annotated[str, "A product's name, or part of it."]
WholeName = Annotated[str, "The product's whole name."]
Characteristic = Literal[
    "gluten_free", "high_calcium", "high_calories", "high_fat", "high_fiber", "high_protein", "high_sodium",
    "high_sugar", "low_calories", "low_fat", "low_sodium", "low_sugar", "no_additives", "sugar_free", "vegan",
]  # fmt: skip
Taste = Literal[
    "bitter", "creamy", "dry", "mild", "minty", "nutty", "salty",
    "savory", "sour", "spicy", "strong", "sweet", "tangy", "umami",
]  # fmt: skip
Allergen = Literal[
    "alcohol", "barley", "coconut", "egg", "garlic", "gluten", "grapes", "milk", "nut", "soy", "sulfites"
]


class Line(TypedDict):
    product_name: str
    quantity: int


Lines = Annotated[list[Line], "Whole product names, with how many of each."]
_NOT_IN_CATALOGUE = {"category": " ", "price": 0, "tax_rate": 0, "discount": 1}


def product_record(given: Mapping[str, Any]) -> Record:
    """A product as the state holds it, which is without its allergens."""
    return catalogue_record(given, country_of_origin=given.get("country_of_origin", "").lower())


def cart_row(name: str, quantity: float, terms: Mapping[str, Any]) -> Record:
    return {
        "product_name": name,
        "quantity": quantity,
        "category": terms["category"].lower(),
        "price": terms["price"],
        "tax_rate": terms["tax_rate"],
        "discount": terms["discount"],
    }


def initial_cart(lines: Iterable[Line], catalogue: Mapping[str, Record]) -> dict[str, Record]:
    quantities = {line["product_name"].lower(): line["quantity"] for line in lines}
    return {n: cart_row(n, q, catalogue.get(n, _NOT_IN_CATALOGUE)) for n, q in quantities.items()}
