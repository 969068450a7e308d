"""This module is the shop, with its catalogue, and each customer's cart and shopping list."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Annotated, Any, Literal, Self, TypedDict

from egolink_desktop.track2.sandbox import fields
from egolink_desktop.track2.sandbox.base import Sandbox, find_loosely, same_name
from egolink_desktop.track2.sandbox.fields import Discount, Nutrition, Price, Record, TaxRate, User, lowered
from egolink_desktop.track2.sandbox.tools import Result, misdocumented, refusal, success, writes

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
_NOT_IN_CATALOGUE = {"category": " ", "price": 0, "tax_rate": 0, "discount": 1}


def product_record(given: Mapping[str, Any]) -> Record:
    """Return a product as the state holds it, which is without its allergens."""
    return fields.catalogue_record(given, country_of_origin=given.get("country_of_origin", "").lower())


def cart_row(name: str, quantity: float, terms: Mapping[str, Any]) -> Record:
    return {
        "product_name": name,
        "quantity": quantity,
        "category": terms["category"].lower(),
        "price": terms["price"],
        "tax_rate": terms["tax_rate"],
        "discount": terms["discount"],
    }


class Line(TypedDict):
    product_name: str
    quantity: int


Lines = Annotated[list[Line], "Whole product names, with how many of each."]
_NO_LINES = "The list of products is empty."


class Retail(Sandbox):
    def __init__(self, database: Mapping[str, Any]) -> None:
        products = database["products"]
        self._catalogue = {p["name"].lower(): product_record(p) for p in products}
        self._allergens = {p["name"].lower(): p.get("allergens") or () for p in products}
        carts = fields.quantities_by_user(database.get("user_carts", ()), "product_name")
        self._carts = {
            user: {n: cart_row(n, q, self._catalogue.get(n, _NOT_IN_CATALOGUE)) for n, q in cart.items()}
            for user, cart in carts.items()
        }
        self._shopping_lists = {
            each["user_id"]: fields.lowered_rows(each.get("items", ()), "product_name")
            for each in database.get("user_shopping_lists", ())
        }

    def fork(self) -> Self:
        twin = copy(self)
        twin._catalogue = dict(self._catalogue)
        twin._allergens = dict(self._allergens)
        twin._carts = {user: dict(cart) for user, cart in self._carts.items()}
        return twin

    def state(self) -> dict[str, Any]:
        return {
            "catalog": dict(self._catalogue),
            "user_carts": {user: [cart[name] for name in sorted(cart)] for user, cart in self._carts.items()},
            "user_shopping_lists": self._shopping_lists,
        }

    def same_text(self, parameter: str, expected: str, given: str) -> bool:
        if parameter == "product_name":
            return same_name(expected, given, self._catalogue)
        return expected == given

    def get_price(self, product_name: LooseName) -> Result:
        """Look up a product's price, which includes tax."""
        return self._look_up(product_name, "price")

    def get_tax_rate(self, product_name: LooseName) -> Result:
        """Look up a product's tax rate."""
        return self._look_up(product_name, "tax_rate")

    def get_discount(self, product_name: LooseName) -> Result:
        """Look up the share of its price that a product sells for; 1 means no discount."""
        return self._look_up(product_name, "discount")

    def get_category(self, product_name: LooseName) -> Result:
        """Look up a product's category."""
        return self._look_up(product_name, "category")

    def get_nutrition(self, product_name: LooseName) -> Result:
        """Look up a product's calories and nutrients."""
        return self._look_up(product_name, "nutrition")

    def find_products_by_nutritional_characteristic(self, characteristic: Characteristic) -> Result:
        """List the products that carry a nutrition tag."""
        tag = characteristic.lower()
        return self._search(lambda product: tag in product["nutritional_characteristics"])

    def find_products_by_taste(self, taste: Taste) -> Result:
        """List the products that have a taste."""
        tag = taste.lower()
        return self._search(lambda product: tag in product["taste"])

    def find_products_by_allergen(self, allergen: Allergen) -> Result:
        """List the products that hold an allergen."""
        tag = allergen.lower()
        return self._search(lambda product: tag in lowered(self._allergens[product["name"]]))

    def find_products_by_country_of_origin(self, country: str) -> Result:
        """List the products made in a country."""
        origin = country.lower()
        return self._search(lambda product: product["country_of_origin"] == origin)

    def find_products_by_price_range(self, min_price: float, max_price: float) -> Result:
        """List the products priced between two amounts, both included."""
        if min_price < 0 or max_price < 0:
            return refusal("A price cannot be negative.")
        if min_price > max_price:
            return refusal("The lowest price is above the highest.")
        return self._search(lambda product: min_price <= product["price"] <= max_price)

    def list_discounted_products(self) -> Result:
        """List the products that sell below their price."""
        return self._search(lambda product: product["discount"] < 1)

    def get_shopping_list(self, user_id: User) -> Result:
        """Show a customer's shopping list."""
        if user_id not in self._shopping_lists:
            return {"shopping_list": [], "status": "info", "message": f"{user_id} has no shopping list."}
        return {"shopping_list": self._shopping_lists[user_id]}

    def get_cart(self, user_id: User) -> Result:
        """Show what is in a customer's cart."""
        return {"cart_items": list(self._carts.get(user_id, {}).values())}

    @writes
    def add_to_cart(
        self,
        user_id: User,
        product_name: WholeName,
        qty: float,
        category: str,
        price: Price,
        tax_rate: TaxRate,
        discount: Discount,
    ) -> Result:
        """Put a product in a customer's cart. The values are stored as given, so look them up first."""
        if qty <= 0:
            return refusal("The quantity must be above 0.")
        if price < 0 or tax_rate < 0:
            return refusal("The price and the tax rate cannot be negative.")
        if not 0 <= discount <= 1:
            return refusal("The discount must be from 0 to 1.")
        name = product_name.lower()
        earlier = self._carts.get(user_id, {}).get(name)
        terms = {"category": category, "price": price, "tax_rate": tax_rate, "discount": discount}
        row = cart_row(name, earlier["quantity"] + qty if earlier else qty, terms)
        self._carts.setdefault(user_id, {})[name] = row
        return success(f"Added {qty} × {name} to the cart of {user_id}.")

    @writes
    def remove_from_cart(self, user_id: User, product_name: WholeName, qty: float) -> Result:
        """Take some or all of a product out of a customer's cart."""
        name = product_name.lower()
        cart = self._carts.get(user_id, {})
        if qty <= 0:
            return refusal("The quantity must be above 0.")
        if name not in cart:
            return refusal(f"The cart of {user_id} holds no {name}.")
        left = cart[name]["quantity"] - qty
        if left > 0:
            cart[name] = {**cart[name], "quantity": left}
            return success(f"Removed {qty} × {name} from the cart of {user_id}.")
        del cart[name]
        if not cart:
            del self._carts[user_id]
        return success(f"Removed all {name} from the cart of {user_id}.")

    @writes
    def clear_cart(self, user_id: User) -> Result:
        """Empty a customer's cart."""
        if self._carts.pop(user_id, None) is None:
            return {"status": "info", "message": f"The cart of {user_id} is already empty."}
        return success(f"Emptied the cart of {user_id}.")

    def compute_total_payment(self, user_id: User, products: Lines) -> Result:
        """Add up what the listed products cost after discounts. The cart is not consulted."""
        return self._add_up(user_id, products, "total", "subtotal", lambda p: p["price"] * p["discount"])

    def compute_total_tax(self, user_id: User, products: Lines) -> Result:
        """Add up the tax within what the listed products cost. The cart is not consulted."""

        def tax(product: Record) -> Any:
            return product["price"] * product["tax_rate"] / (1 + product["tax_rate"]) * product["discount"]

        return self._add_up(user_id, products, "total_tax", "tax_amount", tax)

    def compute_total_nutrition(self, user_id: User, products: Lines) -> Result:
        """Add up the listed products' calories and nutrients. The cart is not consulted."""
        if not products:
            return {**refusal(_NO_LINES), "total_nutrition": {}}
        found, outcome = self._resolve(products)
        portions = [(product["nutrition"], quantity) for product, quantity in found]
        total = {"basis": "TOTAL", **fields.add_up_nutrients(portions, fields.NUTRITION_KEYS[1:])}
        details = [{"product_name": p["name"], "quantity": quantity} for p, quantity in found]
        return {"user_id": user_id, "total_nutrition": total, "details": details, **outcome}

    @writes
    @misdocumented(name_as="product_name", optional=("nutrition",))
    def add_product(
        self,
        name: WholeName,
        category: str,
        price: Price,
        tax_rate: TaxRate,
        discount: Discount,
        nutritional_characteristics: list[Characteristic],
        taste: list[Taste],
        country_of_origin: str,
        nutrition: Nutrition,
        allergens: list[str] | None = None,
    ) -> Result:
        """Put a product in the shop's catalogue, in place of any that has its name."""
        product = product_record(locals())  # the parameters are named as a database's fields
        self._allergens[product["name"]] = lowered(allergens or ())
        self._catalogue[product["name"]] = product
        return success(f"The catalogue now has {product['name']}.")

    @writes
    @misdocumented(name_as="product_name")
    def delete_product(self, name: LooseName) -> Result:
        """Take every product that matches a name out of the catalogue and out of all carts."""
        names = find_loosely(name, self._catalogue)
        if not names:
            return refusal(f"No product matches “{name}”.")
        for each in names:
            del self._catalogue[each]
            for cart in self._carts.values():
                cart.pop(each, None)
        return {**success("Deleted from the catalogue."), "deleted_products": names}

    def _look_up(self, query: str, field: str) -> Result:
        names = find_loosely(query, self._catalogue)
        if not names:
            return refusal(f"No product matches “{query}”.")
        found = [{"product_name": name, field: self._catalogue[name][field]} for name in names]
        return {"products": found, "count": len(found)}

    def _search(self, wanted: Callable[[Record], bool]) -> Result:
        return {"product_names": [name for name, product in self._catalogue.items() if wanted(product)]}

    def _resolve(self, lines: list[Line]) -> tuple[list[tuple[Record, int]], Result]:
        """Return the products and quantities that count in a total, and a status that names the rest."""
        counted = [(line["product_name"].lower(), line["quantity"]) for line in lines if line["quantity"] > 0]
        found = [(self._catalogue[name], quantity) for name, quantity in counted if name in self._catalogue]
        if unknown := [name for name, _ in counted if name not in self._catalogue]:
            message = f"Left out, because the catalogue has no such name: {', '.join(unknown)}."
            return found, {"status": "partial_success", "message": message}
        return found, {"status": "success"}

    def _add_up(
        self, user_id: str, lines: list[Line], total: str, part: str, per_unit: Callable[[Record], float]
    ) -> Result:
        if not lines:
            return {**refusal(_NO_LINES), total: 0.0}
        found, outcome = self._resolve(lines)
        amount, details = 0.0, []
        for product, quantity in found:
            share = per_unit(product) * quantity
            amount += share
            details.append({"product_name": product["name"], "quantity": quantity, part: round(share, 2)})
        return {"user_id": user_id, total: round(amount, 2), "details": details, **outcome}
