"""This module holds what every domain's records have in common, and the types that schemas are made from."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypedDict

Record = dict[str, Any]

User = Annotated[str, "The customer's id, exactly as they gave it."]
Price = Annotated[float, "Price of one unit, with tax and before any discount."]
TaxRate = Annotated[float, "A fraction: 0.08 is 8%."]
Discount = Annotated[float, "The share of the price that is paid: 1 is no discount."]


class _Basis(TypedDict):
    basis: Literal["PER_100G", "PER_SERVING"]


class Nutrition(_Basis, total=False):
    serving_size_g: float
    calories_kcal: float
    protein_g: float
    fat_g: float
    carbs_g: float
    sugar_g: float
    sodium_mg: float
    fiber_g: float


NUTRITION_KEYS = tuple(Nutrition.__annotations__)
NUTRIENTS = NUTRITION_KEYS[2:]


def nutrition_record(given: Mapping[str, Any] | None) -> Record:
    return {key: (given or {}).get(key) for key in NUTRITION_KEYS}


def add_up_nutrients(portions: Iterable[tuple[Record, float]], keys: Iterable[str] = NUTRIENTS) -> Record:
    """Sum nutrition records, each times its factor. Adding in order keeps the official rounding."""
    sums = dict.fromkeys(keys, 0.0)
    for nutrition, factor in portions:
        for key in sums:
            sums[key] += (nutrition[key] or 0) * factor
    return {key: round(amount, 2) for key, amount in sums.items()}


def lowered(texts: Iterable[str]) -> list[str]:
    return [text.lower() for text in texts]


def rows(quantities: Iterable[tuple[str, Any]], name_key: str) -> list[Record]:
    return [{name_key: name, "quantity": quantity} for name, quantity in quantities]


def lowered_rows(lines: Iterable[Record], name_key: str) -> list[Record]:
    return rows(((line[name_key].lower(), line["quantity"]) for line in lines), name_key)


def quantities_by_user(lists: Iterable[Record], name_key: str) -> dict[str, dict[str, Any]]:
    return {
        each["user_id"]: {line[name_key].lower(): line["quantity"] for line in each.get("items", ())}
        for each in lists
    }


def catalogue_record(given: Mapping[str, Any], **own: object) -> Record:
    """Return the fields that products and dishes share, together with `own`, which only one of them has."""
    return {
        "name": given["name"].lower(),
        "category": given["category"].lower(),
        "price": given["price"],
        "tax_rate": given["tax_rate"],
        "discount": given["discount"],
        "nutritional_characteristics": lowered(given.get("nutritional_characteristics", ())),
        "taste": lowered(given.get("taste", ())),
        **own,
        "nutrition": nutrition_record(given.get("nutrition")),
    }
