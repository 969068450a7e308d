"""This module holds a restaurant's tools, with the official oddities, and the `order` domain, which has several."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from itertools import chain
from typing import Annotated, Any, Self, TypedDict

from egolink_desktop.track2.sandbox import fields
from egolink_desktop.track2.sandbox.base import Sandbox, find_loosely, same_name
from egolink_desktop.track2.sandbox.fields import Discount, Nutrition, Price, Record, TaxRate, User, rows
from egolink_desktop.track2.sandbox.menu import Counted, Menu, dish_record, set_meal_record
from egolink_desktop.track2.sandbox.tools import (
    Result,
    Tool,
    misdocumented,
    no_such,
    refusal,
    success,
    writes,
)

NAME_PARAMETERS = ("dish_name", "set_meal_name")
LooseName = Annotated[str, "A dish's name, or part of it."]
DishName = Annotated[str, "The dish's whole name."]
SetMealName = Annotated[str, "The set meal's whole name."]
Servings = Annotated[float, "How many."]
_RestaurantName = Annotated[str, "The restaurant's whole name, with its capitals."]
_TOTALS = ("compute_total_payment", "compute_total_tax", "compute_total_nutrition")


class Line(TypedDict):
    dish_name: str
    quantity: int


class IncludedDish(TypedDict):
    dish_name: DishName
    quantity: Servings


Lines = Annotated[list[Line], "Whole names of dishes or set meals, with how many of each."]


class Restaurant(Sandbox):
    def __init__(self, database: Mapping[str, Any]) -> None:
        self._menu = Menu(
            {dish["name"].lower(): dish_record(dish) for dish in database["dishes"]},
            {m["name"].lower(): set_meal_record(m["name"], m) for m in database.get("set_meals", ())},
        )
        self._orders = fields.quantities_by_user(database.get("user_orders", ()), "dish_name")

    def fork(self) -> Self:
        twin = copy(self)
        twin._menu = Menu(dict(self._menu.dishes), dict(self._menu.set_meals))
        twin._orders = {user: dict(order) for user, order in self._orders.items()}
        return twin

    def state(self) -> dict[str, Any]:
        return {
            "catalog": dict(self._menu.dishes),
            "set_meals": dict(self._menu.set_meals),
            "user_orders": {u: rows(sorted(order.items()), "dish_name") for u, order in self._orders.items()},
        }

    @property
    def names(self) -> Iterable[str]:
        return chain(self._menu.dishes, self._menu.set_meals)

    def same_text(self, parameter: str, expected: str, given: str) -> bool:
        return same_name(expected, given, self.names) if parameter in NAME_PARAMETERS else expected == given

    def get_dish_price(self, dish_name: LooseName) -> Result:
        """Look up a dish's price, which includes tax."""
        return self._look_up(dish_name, "price")

    def get_dish_discount(self, dish_name: LooseName) -> Result:
        """Look up the share of its price that a dish sells for; 1 means no discount."""
        return self._look_up(dish_name, "discount")

    def get_tax_rate(self, dish_name: LooseName) -> Result:
        """Look up a dish's tax rate."""
        return self._look_up(dish_name, "tax_rate")

    def get_dish_nutrition(self, dish_name: LooseName) -> Result:
        """Look up a dish's calories and nutrients."""
        return self._look_up(dish_name, "nutrition")

    def get_dish_allergens(self, dish_name: LooseName) -> Result:
        """Look up a dish's allergens."""
        return self._look_up(dish_name, "allergens")

    def get_dish_taste_profile(self, dish_name: LooseName) -> Result:
        """Look up how a dish tastes."""
        return self._look_up(dish_name, "taste")

    def find_dishes_by_category(self, category: str) -> Result:
        """List the dishes of a category."""
        wanted = category.lower()
        return {"dishes": self._search(lambda dish: dish["category"] == wanted)}

    def find_dishes_by_nutritional_tag(self, tag: Annotated[str, "Such as vegan or low_fat."]) -> Result:
        """List the dishes that carry a nutrition tag."""
        wanted = tag.lower()
        return {"dishes": self._search(lambda dish: wanted in dish["nutritional_characteristics"])}

    def find_dishes_by_taste(self, taste: Annotated[str, "Such as sweet or savory."]) -> Result:
        """List the dishes that have a taste."""
        wanted = taste.lower()
        return {"dishes": self._search(lambda dish: wanted in dish["taste"])}

    def filter_dishes_by_price_range(self, min_price: float, max_price: float) -> Result:
        """List the dishes priced between two amounts, both included."""
        return {"dishes": self._search(lambda dish: min_price <= dish["price"] <= max_price)}

    def list_all_discounted_dishes(self) -> Result:
        """List the dishes that sell below their price."""
        return {"discounted_dishes": self._search(lambda dish: dish["discount"] < 1)}

    def get_set_meal_details(self, set_meal_name: SetMealName) -> Result:
        """Look up a set meal's dishes, price and discount."""
        meal = self._menu.set_meals.get(set_meal_name.lower())
        if meal is None:
            return no_such("set meal", set_meal_name)
        return {
            "name": meal["name"],
            "included_dishes": meal["included_dishes"],
            "price": self._menu.set_meal_price(meal),
            "discount": meal["set_meal_discount"],
        }

    def find_set_meals_containing_dish(self, dish_name: DishName) -> Result:
        """List the set meals that include a dish."""
        wanted = dish_name.lower()
        found = [
            name
            for name, meal in self._menu.set_meals.items()
            if any(part["dish_name"].lower() == wanted for part in meal["included_dishes"])
        ]
        return {"set_meals": found}

    def get_user_order_summary(self, user_id: User) -> Result:
        """Show what a customer has ordered."""
        order = self._orders.get(user_id, {})
        items = rows(order.items(), "dish_name")
        return {"user_id": user_id, "items": items, "total_items": len(order)}

    @writes
    def add_dish_to_order(self, user_id: User, dish_name: DishName, quantity: Servings) -> Result:
        """Put a dish in a customer's order."""
        if dish_name.lower() not in self._menu.dishes:
            return no_such("dish", dish_name)
        return self._add(user_id, dish_name.lower(), quantity)

    @writes
    def add_set_meal_to_order(self, user_id: User, set_meal_name: SetMealName, quantity: Servings) -> Result:
        """Put a set meal in a customer's order, as one line."""
        if set_meal_name.lower() not in self._menu.set_meals:
            return no_such("set meal", set_meal_name)
        return self._add(user_id, set_meal_name.lower(), quantity)

    @writes
    def remove_dish_from_order(self, user_id: User, dish_name: DishName, quantity: Servings) -> Result:
        """Take some or all of a dish out of a customer's order."""
        return self._remove(user_id, dish_name.lower(), quantity)

    @writes
    def remove_set_meal_from_order(
        self, user_id: User, set_meal_name: SetMealName, quantity: Servings
    ) -> Result:
        """Take some or all of a set meal out of a customer's order."""
        return self._remove(user_id, set_meal_name.lower(), quantity)

    @writes
    def clear_user_order(self, user_id: User) -> Result:
        """Empty a customer's order."""
        if user_id in self._orders:
            self._orders[user_id] = {}
        return success(f"The order of {user_id} is now empty.")

    def compute_total_payment(self, user_id: User, dishes: Lines) -> Result:
        """Add up what the listed dishes and set meals cost after discounts. The order is not consulted."""
        return {"user_id": user_id, "total": self._menu.payment(self._counted(dishes))}

    def compute_total_tax(self, user_id: User, dishes: Lines) -> Result:
        """Add up the tax within what the listed dishes and set meals cost. The order is not consulted."""
        return {"user_id": user_id, "total_tax": self._menu.tax(self._counted(dishes))}

    def compute_total_nutrition(self, user_id: User, dishes: Lines) -> Result:
        """Add up the nutrients of the listed dishes and set meals. The order is not consulted."""
        return {"user_id": user_id, "total_nutrition": self._nutrition(dishes)}

    @writes
    def create_set_meal(
        self,
        set_meal_name: SetMealName,
        included_dishes: list[IncludedDish],
        set_meal_price: Price,
        set_meal_discount: Discount,
    ) -> Result:
        """Put a set meal on the menu, in place of any that has its name."""
        for part in included_dishes:
            if part["dish_name"].lower() not in self._menu.dishes:
                return no_such("dish", part["dish_name"])
        meal = set_meal_record(set_meal_name, locals())  # the parameters are named as a database's fields
        self._menu.set_meals[meal["name"]] = meal
        return success(f"The menu now has {meal['name']}.")

    @writes
    @misdocumented(name_as="dish_name")
    def add_dish_to_catalog(
        self,
        name: DishName,
        category: str,
        price: Price,
        tax_rate: TaxRate,
        discount: Discount,
        nutritional_characteristics: list[str],
        taste: list[str],
        allergens: list[str],
        nutrition: Nutrition,
    ) -> Result:
        """Put a dish on the menu, in place of any that has its name."""
        dish = dish_record(locals())  # the parameters are named as a database's fields
        self._menu.dishes[dish["name"]] = dish
        return success(f"The menu now has {dish['name']}.")

    @writes
    @misdocumented(name_as="dish_name")
    def remove_dish_from_catalog(self, name: DishName) -> Result:
        """Take a dish off the menu and out of all orders."""
        if self._menu.dishes.pop(name.lower(), None) is None:
            return no_such("dish", name)
        for order in self._orders.values():
            order.pop(name.lower(), None)
        return success(f"Took {name} off the menu.")

    @writes
    @misdocumented(name_as="dish_name")
    def update_dish_price(self, name: DishName, new_price: Price) -> Result:
        """Change a dish's price on the menu."""
        return self._update(name, "price", new_price)

    @writes
    @misdocumented(name_as="dish_name")
    def update_dish_discount(self, name: DishName, new_discount: Discount) -> Result:
        """Change a dish's discount on the menu."""
        return self._update(name, "discount", new_discount)

    def _counted(self, lines: list[Line]) -> Counted:
        return [(line["dish_name"].lower(), line.get("quantity", 1)) for line in lines]

    def _nutrition(self, lines: list[Line]) -> Record:
        return self._menu.nutrition(self._counted(lines)) if lines else {}

    def _look_up(self, query: str, field: str) -> Result:
        found = {name: self._menu.dishes[name][field] for name in find_loosely(query, self._menu.dishes)}
        if not found:
            return refusal(f"No dish matches “{query}”.")
        return {"status": "success", "matching_dishes": found}

    def _search(self, wanted: Callable[[Record], bool]) -> list[str]:
        return [name for name, dish in self._menu.dishes.items() if wanted(dish)]

    def _add(self, user_id: str, name: str, quantity: float) -> Result:
        order = self._orders.setdefault(user_id, {})
        order[name] = order[name] + quantity if name in order else quantity
        return success(f"Added {quantity} × {name} to the order of {user_id}.")

    def _remove(self, user_id: str, name: str, quantity: float) -> Result:
        order = self._orders.get(user_id, {})
        if name not in order:
            return refusal(f"The order of {user_id} has no {name}.")
        order[name] -= quantity
        if order[name] <= 0:
            del order[name]
        return success(f"The order of {user_id} now has {order.get(name, 0)} × {name}.")

    def _update(self, name: str, field: str, value: float) -> Result:
        dish = self._menu.dishes.get(name.lower())
        if dish is None:
            return no_such("dish", name)
        self._menu.dishes[dish["name"]] = {**dish, field: value}
        return success(f"The {field} of {dish['name']} is now {value}.")


class _Branch(Restaurant):
    def _counted(self, lines: list[Line]) -> Counted:
        return [(name, quantity) for name, quantity in super()._counted(lines) if quantity > 0]

    def _nutrition(self, lines: list[Line]) -> Record:
        return self._menu.nutrition(self._counted(lines))


def _routed(tool: Tool) -> Tool:
    def method(order: "Order", restaurant_name: str, **parameters: Any) -> Result:
        if tool.name not in _TOTALS:
            return tool.method(order._enter(restaurant_name), **parameters)
        result = tool.method(order._find(restaurant_name), **parameters)
        if "total" in result:
            result["total_payment"] = result.pop("total")
        return {"restaurant_name": restaurant_name, **result}

    routed = copy(tool)
    routed.method = method
    routed.parameters = {"restaurant_name": _RestaurantName, **tool.parameters}
    routed.required = ["restaurant_name", *tool.required]
    return routed


class Order(Sandbox):
    """This domain sends each call to the restaurant that it names."""

    tools = {name: _routed(tool) for name, tool in Restaurant.tools.items()}  # noqa: RUF012

    def __init__(self, database: Mapping[str, Any]) -> None:
        tables: dict[str, dict[str, list[Any]]] = {}
        for table in ("dishes", "set_meals", "user_orders"):
            for record in database.get(table, ()):
                own = tables.setdefault(record["restaurant_name"], {"dishes": []})
                own.setdefault(table, []).append(record)
        self._branches = {name: _Branch(own) for name, own in tables.items()}

    def fork(self) -> Self:
        twin = copy(self)
        twin._branches = {name: branch.fork() for name, branch in self._branches.items()}
        return twin

    def state(self) -> dict[str, Any]:
        return {"restaurants": {name: branch.state() for name, branch in self._branches.items()}}

    def same_text(self, parameter: str, expected: str, given: str) -> bool:
        if parameter not in (*NAME_PARAMETERS, "restaurant_name"):
            return expected == given
        return same_name(expected, given, (n for branch in self._branches.values() for n in branch.names))

    def replay(self, tool: str, parameters: Mapping[str, Any]) -> None:
        # Even a look-up changes the state if it names an unknown restaurant.
        name = parameters.get("restaurant_name")
        if self.writes(tool) or not (isinstance(name, str) and name in self._branches):
            self.call(tool, parameters)

    def _enter(self, name: str) -> Restaurant:
        """Return the restaurant of exactly this name. Officially, an unknown name opens an empty one."""
        if name not in self._branches:
            self._branches[name] = _Branch({"dishes": []})
        return self._branches[name]

    def _find(self, name: str) -> Restaurant:
        """Return the restaurant of this name in any case, or an empty one that is not kept."""
        alike = (branch for known, branch in self._branches.items() if known.lower() == name.lower())
        return self._branches.get(name) or next(alike, None) or _Branch({"dishes": []})
