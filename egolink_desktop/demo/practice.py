"""The task on which subjects learn the desk. It uses the demo's shop, so it gives no real task away."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from platformdirs import user_cache_path

from egolink_desktop import __version__
from egolink_desktop.demo.content import read, scenes
from egolink_desktop.model.clips import Media
from egolink_desktop.model.items import Call, Kit, Task
from egolink_desktop.model.replacing import replacing, writing_to
from egolink_desktop.sandbox import DOMAINS

_USER = "mia_park_101"
_INSTRUCTION = (
    f"You are thirsty (User ID: {_USER}). First, ask the AI Service Agent to add one of the third bottle you "
    "pointed at to your cart. Finally, ask the AI Service Agent to calculate the total amount payable for your cart."
)
_DRINK = {"product_name": "Cocoa Milk", "qty": 1}


@dataclass(frozen=True)
class Practice:
    task: Task
    kit: Kit
    key: tuple[Call, ...]


def practice() -> Practice:
    shop = read("retail")
    [drink] = [each for each in shop["database"]["products"] if each["name"] == _DRINK["product_name"]]
    facts = {name: drink[name] for name in ("category", "price", "tax_rate", "discount")}
    cart = [{"product_name": name, "quantity": 1} for name in ("Oat Cookies", drink["name"])]
    return Practice(
        Task("practice", 1, "retail", "shop", "", _INSTRUCTION, ""),
        Kit({"shop": shop["database"]}, {"retail": DOMAINS["retail"].schemas()}),
        (
            Call("add_to_cart", {"user_id": _USER, **_DRINK, **facts}),
            Call("compute_total_payment", {"user_id": _USER, "products": cart}),
        ),
    )


def practice_clip() -> Media:
    """Drawn on first use, which takes about a second."""
    from egolink_desktop.demo.film import film

    path = user_cache_path("egolink-desktop", appauthor=False) / f"practice-{__version__}.mp4"
    if not path.exists():
        [scene] = [each for each in scenes() if PurePosixPath(each.file).stem == read("retail")["scenario"]]
        with writing_to(path), replacing(path) as draft:
            film(scene, draft)
    return Media((path,))
