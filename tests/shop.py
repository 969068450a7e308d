"""A shop small enough to work out by hand."""

from egolink_desktop.model.items import Call, Kit, Task
from egolink_desktop.track2.sandbox import DOMAINS


def product(name, price, discount=1):
    return {
        "name": name, "category": "Tea", "price": price, "tax_rate": 0.25, "discount": discount,
        "taste": ["mild"], "country_of_origin": "China", "nutrition": {"calories_kcal": 2},
    }  # fmt: skip


SHOP = {
    "products": [product("Green Tea", 10, 0.5), product("Black Tea", 4)],
    "user_carts": [{"user_id": "ann", "items": [{"product_name": "Black Tea", "quantity": 1}]}],
}
KIT = Kit({"shop": SHOP}, {"retail": DOMAINS["retail"].schemas()})
TASK = Task("retail1", 1, "retail", "shop", "clip", "You are ann. Buy <b>that</b> tea.", "A hidden scene.")
GREEN = {
    "user_id": "ann", "product_name": "Green Tea", "qty": 2,
    "category": "tea", "price": 10, "tax_rate": 0.25, "discount": 0.5,
}  # fmt: skip


def add(**changes):
    return Call("add_to_cart", GREEN | changes)
