"""This module builds the shop's records as its state holds them."""

from collections.abc import Mapping
from typing import Any

from egolink_desktop.track2.sandbox.fields import Record, catalogue_record

_NOT_IN_CATALOGUE = {"category": " ", "price": 0, "tax_rate": 0, "discount": 1}


def product_record(given: Mapping[str, Any]) -> Record:
    """Return a product as the state holds it, which is without its allergens."""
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


def initial_cart(quantities: Mapping[str, Any], catalogue: Mapping[str, Record]) -> dict[str, Record]:
    return {n: cart_row(n, q, catalogue.get(n, _NOT_IN_CATALOGUE)) for n, q in quantities.items()}
