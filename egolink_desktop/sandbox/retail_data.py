"""The shop's records, and the types that its tools' schemas are made from."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypedDict

Record = dict[str, Any]

User = Annotated[str, "The customer's id, exactly as they gave it."]
LooseName = Annotated[str, "A product's name, or part of it."]
WholeName = Annotated[str, "The product's whole name."]
Price = Annotated[float, "Price of one unit, with tax and before any discount."]
TaxRate = Annotated[float, "A fraction: 0.08 is 8%."]
Discount = Annotated[float, "The share of the price that is paid: 1 is no discount."]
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


class Nutrition(TypedDict, total=False):
    basis: Literal["PER_100G", "PER_SERVING"]
    serving_size_g: float
    calories_kcal: float
    protein_g: float
    fat_g: float
    carbs_g: float
    sugar_g: float
    sodium_mg: float
    fiber_g: float


Lines = Annotated[list[Line], "Whole product names, with how many of each."]
NUTRITION_KEYS = tuple(Nutrition.__annotations__)
NUTRIENTS = NUTRITION_KEYS[1:]
_NOT_IN_CATALOGUE = {"category": " ", "price": 0, "tax_rate": 0, "discount": 1}


def product_record(given: Mapping[str, Any]) -> Record:
    """A product as the state holds it, which is without its allergens."""
    nutrition = given.get("nutrition") or {}
    return {
        "name": given["name"].lower(),
        "category": given["category"].lower(),
        "price": given["price"],
        "tax_rate": given["tax_rate"],
        "discount": given["discount"],
        "nutritional_characteristics": lowered(given.get("nutritional_characteristics", ())),
        "taste": lowered(given.get("taste", ())),
        "country_of_origin": given.get("country_of_origin", "").lower(),
        "nutrition": {key: nutrition.get(key) for key in NUTRITION_KEYS},
    }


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


def lowered(texts: Iterable[str]) -> list[str]:
    return [text.lower() for text in texts]
