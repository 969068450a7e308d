"""This module is the home kitchen, with its stock and recipes, and each cook's menu and shopping list."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Annotated, Any, Self, TypedDict

from egolink_desktop.track2.sandbox import fields
from egolink_desktop.track2.sandbox.base import Sandbox
from egolink_desktop.track2.sandbox.fields import Record, User, lowered, quantities_by_user, rows
from egolink_desktop.track2.sandbox.tools import Result, no_such, refusal, success, writes

RecipeName = Annotated[str, "The recipe's whole name."]
RecipeNames = Annotated[list[str], "Whole recipe names."]
IngredientName = Annotated[str, "The ingredient's whole name."]
Amount = Annotated[float, "In units of 100 g: 2.5 is 250 g."]


def ingredient_record(given: Mapping[str, Any]) -> Record:
    return {
        "name": given["name"].lower(),
        "quantity": given["quantity"],
        "category": given["category"].lower(),
        "expiry_date": given.get("expiry_date"),
        "storage_location": given.get("storage_location"),
        "nutrition": fields.nutrition_record(given["nutrition"]) if given.get("nutrition") else None,
    }


def recipe_record(given: Mapping[str, Any]) -> Record:
    """Return a recipe as the state holds it, which is without its steps."""
    return {
        "name": given["name"].lower(),
        "ingredients": fields.lowered_rows(given["ingredients"], "ingredient_name"),
        "allergens": lowered(given.get("allergens", ())),
        "taste": lowered(given.get("taste", ())),
        "nutritional_characteristics": lowered(given.get("nutritional_characteristics", ())),
    }


class Line(TypedDict):
    ingredient_name: IngredientName
    quantity: Amount


class Kitchen(Sandbox):
    def __init__(self, database: Mapping[str, Any]) -> None:
        self._ingredients = {i["name"].lower(): ingredient_record(i) for i in database["ingredients"]}
        self._recipes = {r["name"].lower(): recipe_record(r) for r in database["recipes"]}
        self._steps = {r["name"].lower(): r.get("steps", []) for r in database["recipes"]}
        self._menus = {m["user_id"]: lowered(m.get("recipes", ())) for m in database.get("user_menus", ())}
        self._lists = quantities_by_user(database.get("user_shopping_lists", ()), "ingredient_name")

    def fork(self) -> Self:
        twin = copy(self)
        twin._menus = dict(self._menus)
        twin._lists = {user: dict(items) for user, items in self._lists.items()}
        return twin

    def state(self) -> dict[str, Any]:
        lists = {user: rows(sorted(items.items()), "ingredient_name") for user, items in self._lists.items()}
        return {
            "ingredients": self._ingredients,
            "recipes": self._recipes,
            "user_menus": dict(self._menus),
            "user_shopping_lists": lists,
        }

    def same_text(self, parameter: str, expected: str, given: str) -> bool:
        if parameter in ("ingredient_name", "recipe_name", "recipes"):
            return expected.strip().lower() == given.strip().lower()
        return expected == given

    def get_all_recipe_names(self) -> Result:
        """List every recipe."""
        return {"recipes": list(self._recipes)}

    def get_recipe_ingredients(self, recipe_name: RecipeName) -> Result:
        """Look up what a recipe needs, in units of 100 g."""
        return self._about_recipe(recipe_name, "ingredients")

    def get_cooking_steps(self, recipe_name: RecipeName) -> Result:
        """Look up how a recipe is cooked, step by step."""
        if recipe_name.lower() not in self._steps:
            return no_such("recipe", recipe_name)
        return {"recipe_name": recipe_name, "steps": self._steps[recipe_name.lower()]}

    def get_recipe_allergens(self, recipe_name: RecipeName) -> Result:
        """Look up a recipe's allergens."""
        return self._about_recipe(recipe_name, "allergens")

    def get_recipe_taste(self, recipe_name: RecipeName) -> Result:
        """Look up how a recipe tastes."""
        return self._about_recipe(recipe_name, "taste")

    def get_recipe_nutritional_characteristics(self, recipe_name: RecipeName) -> Result:
        """Look up a recipe's nutrition tags."""
        return self._about_recipe(recipe_name, "nutritional_characteristics")

    def find_recipes_by_allergen(self, allergen: Annotated[str, "Such as gluten or dairy."]) -> Result:
        """List the recipes that hold an allergen."""
        return {"allergen": allergen, "recipes": self._tagged("allergens", allergen)}

    def find_recipes_by_taste(self, taste: Annotated[str, "Such as sweet or savory."]) -> Result:
        """List the recipes that have a taste."""
        return {"taste": taste, "recipes": self._tagged("taste", taste)}

    def find_recipes_by_nutritional_characteristics(
        self, characteristic: Annotated[str, "Such as high_protein or low_fat."]
    ) -> Result:
        """List the recipes that carry a nutrition tag."""
        found = self._tagged("nutritional_characteristics", characteristic)
        return {"characteristic": characteristic, "recipes": found}

    def find_recipes_by_ingredient(self, ingredient_name: IngredientName) -> Result:
        """List the recipes that need an ingredient."""
        wanted = ingredient_name.lower()
        found = [
            name
            for name, recipe in self._recipes.items()
            if any(line["ingredient_name"] == wanted for line in recipe["ingredients"])
        ]
        return {"ingredient_name": ingredient_name, "recipes": found}

    def get_all_ingredient_names(self) -> Result:
        """List every ingredient."""
        return {"ingredients": list(self._ingredients)}

    def get_ingredient_quantity(self, ingredient_name: IngredientName) -> Result:
        """Look up how much of an ingredient is in stock, in units of 100 g."""
        return self._about_ingredient(ingredient_name, "quantity")

    def get_ingredient_shelf_life(self, ingredient_name: IngredientName) -> Result:
        """Look up the date on which an ingredient expires."""
        return self._about_ingredient(ingredient_name, "expiry_date")

    def get_ingredient_location(self, ingredient_name: IngredientName) -> Result:
        """Look up where an ingredient is kept."""
        return self._about_ingredient(ingredient_name, "storage_location")

    def get_ingredient_nutrition(self, ingredient_name: IngredientName) -> Result:
        """Look up an ingredient's calories and nutrients."""
        return self._about_ingredient(ingredient_name, "nutrition")

    def find_ingredient_category(self, ingredient_name: IngredientName) -> Result:
        """Look up an ingredient's category."""
        return self._about_ingredient(ingredient_name, "category")

    def get_ingredients_by_category(self, category: str) -> Result:
        """List the ingredients of a category."""
        wanted = category.lower()
        return {"category": category, "ingredients": self._stocked(lambda i: i["category"] == wanted)}

    def find_ingredients_by_location(self, location: Annotated[str, "Such as fridge or pantry."]) -> Result:
        """List the ingredients kept in a place."""
        wanted = location.lower()
        found = self._stocked(lambda i: i["storage_location"] and i["storage_location"].lower() == wanted)
        return {"location": location, "ingredients": found}

    def find_ingredients_by_expiry_date(self, date: Annotated[str, "As YYYY-MM-DD."]) -> Result:
        """List the ingredients that expire on a date or later."""
        found = self._stocked(lambda i: i["expiry_date"] and i["expiry_date"] >= date)
        return {"date": date, "ingredients": found}

    def get_current_menu(self, user_id: User) -> Result:
        """Show the recipes on a customer's menu."""
        return {"user_id": user_id, "recipes": self._menus.get(user_id, [])}

    @writes
    def add_recipe_to_menu(self, user_id: User, recipe_name: RecipeName) -> Result:
        """Put a recipe at the end of a customer's menu."""
        name = recipe_name.lower()
        if name not in self._recipes:
            return no_such("recipe", recipe_name)
        menu = self._menus.get(user_id, [])
        if name not in menu:
            menu = self._menus[user_id] = [*menu, name]
        return {**success(f"The menu of {user_id} now has {name}."), "menu": menu}

    @writes
    def remove_recipe_from_menu(self, user_id: User, recipe_name: RecipeName) -> Result:
        """Take a recipe off a customer's menu."""
        if user_id not in self._menus:
            return refusal(f"{user_id} has no menu.")
        name, menu = recipe_name.lower(), list(self._menus[user_id])
        if name not in menu:
            return {**refusal(f"The menu of {user_id} has no {name}."), "menu": menu}
        menu.remove(name)
        self._menus[user_id] = menu
        return {**success(f"Took {name} off the menu of {user_id}."), "menu": menu}

    def get_current_shopping_list(self, user_id: User) -> Result:
        """Show a customer's shopping list."""
        return {"user_id": user_id, "items": rows(self._lists.get(user_id, {}).items(), "ingredient_name")}

    @writes
    def add_to_shopping_list(
        self, user_id: User, ingredient_name: IngredientName, quantity: Amount
    ) -> Result:
        """Put an ingredient on a customer's shopping list, on top of any that is there."""
        amount = float(quantity)
        if amount <= 0:
            return refusal("The quantity must be above 0.")
        name, items = ingredient_name.lower(), self._lists.setdefault(user_id, {})
        items[name] = items.get(name, 0) + amount
        return success(f"Added {quantity} × {name} to the shopping list of {user_id}.")

    @writes
    def remove_from_shopping_list(self, user_id: User, ingredient_name: IngredientName) -> Result:
        """Take all of an ingredient off a customer's shopping list."""
        name = ingredient_name.lower()
        if name not in self._lists.get(user_id, ()):
            return refusal(f"The shopping list of {user_id} has no {name}.")
        del self._lists[user_id][name]
        return success(f"Took {name} off the shopping list of {user_id}.")

    def tally_total_tastes(self, user_id: User, recipes: RecipeNames) -> Result:
        """Gather the tastes of the listed recipes. The menu is not consulted."""
        return {"user_id": user_id, "recipes": recipes, "tastes": self._tally(recipes, "taste")}

    def tally_total_nutritional_characteristics(self, user_id: User, recipes: RecipeNames) -> Result:
        """Gather the nutrition tags of the listed recipes. The menu is not consulted."""
        tags = self._tally(recipes, "nutritional_characteristics")
        return {"user_id": user_id, "recipes": recipes, "nutritional_characteristics": tags}

    def compute_total_nutritions(self, user_id: User, ingredients: list[Line]) -> Result:
        """Add up the listed ingredients' calories and nutrients. The shopping list is not consulted."""
        lines = [(self._ingredients.get(i["ingredient_name"].lower()), i["quantity"]) for i in ingredients]
        portions = [(i["nutrition"], float(quantity)) for i, quantity in lines if i and i["nutrition"]]
        return {"user_id": user_id, "total_nutrition": fields.add_up_nutrients(portions)}

    def _about_recipe(self, name: str, field: str) -> Result:
        recipe = self._recipes.get(name.lower())
        return {"recipe_name": name, field: recipe[field]} if recipe else no_such("recipe", name)

    def _about_ingredient(self, name: str, field: str) -> Result:
        if ingredient := self._ingredients.get(name.lower()):
            return {"ingredient_name": name, field: ingredient[field]}
        return no_such("ingredient", name)

    def _tagged(self, field: str, tag: str) -> list[str]:
        return [name for name, recipe in self._recipes.items() if tag.lower() in recipe[field]]

    def _stocked(self, wanted: Callable[[Record], Any]) -> list[str]:
        return [name for name, ingredient in self._ingredients.items() if wanted(ingredient)]

    def _tally(self, names: list[str], field: str) -> list[str]:
        return sorted({tag for n in lowered(names) if n in self._recipes for tag in self._recipes[n][field]})
