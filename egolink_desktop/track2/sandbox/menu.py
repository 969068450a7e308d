"""This module builds a restaurant's dishes and set meals, and works out what they cost and contain."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from egolink_desktop.track2.sandbox.fields import Record, add_up_nutrients, catalogue_record, lowered

Counted = Iterable[tuple[str, float]]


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


@dataclass(frozen=True)
class Menu:
    """A menu holds dishes and set meals by their lower-case names.

    In a total, an unknown name counts for nothing, and a name that both have means the dish.
    """

    dishes: dict[str, Record]
    set_meals: dict[str, Record]

    def set_meal_price(self, meal: Record) -> float:
        """Return the price before the set meal's own discount."""
        price: float = meal["set_meal_price"]
        if price > 0:
            return price
        return sum((dish["price"] * dish["discount"] * count for dish, count in self._parts(meal)), 0.0)

    def payment(self, lines: Counted) -> float:
        total = 0.0
        for name, quantity in lines:
            if dish := self.dishes.get(name):
                total += dish["price"] * dish["discount"] * quantity
            elif meal := self.set_meals.get(name):
                total += self.set_meal_price(meal) * meal["set_meal_discount"] * quantity
        return round(total, 2)

    def tax(self, lines: Counted) -> float:
        """Return the tax. Officially, a set meal's own price and discount do not change it."""
        total = 0.0
        for dish, quantity in self._servings(lines):
            total += dish["price"] * dish["tax_rate"] / (1 + dish["tax_rate"]) * dish["discount"] * quantity
        return round(total, 2)

    def nutrition(self, lines: Counted) -> Record:
        return add_up_nutrients(
            (dish["nutrition"], quantity / 100 if dish["nutrition"]["basis"] == "PER_100G" else quantity)
            for dish, quantity in self._servings(lines)
        )

    def _parts(self, meal: Record) -> Iterator[tuple[Record, float]]:
        for part in meal["included_dishes"]:
            if dish := self.dishes.get(part["dish_name"].lower()):
                yield dish, part.get("quantity", 1)

    def _servings(self, lines: Counted) -> Iterator[tuple[Record, float]]:
        """Yield each dish that the lines come to, with how many of it."""
        for name, quantity in lines:
            if name in self.dishes:
                yield self.dishes[name], quantity
            elif meal := self.set_meals.get(name):
                yield from ((dish, count * quantity) for dish, count in self._parts(meal))
