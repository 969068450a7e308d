"""The fact sheet's rules, on the demo's databases."""

import pytest

from egolink_desktop.model.work import SCRIPTED
from egolink_desktop.sitting.feedback import task_mistakes
from egolink_desktop.track2.aids.notebook import Notebook
from egolink_desktop.track2.aids.sheet import End, KindTable, parts_of
from egolink_desktop.track2.aids.wording import inline, percent_off
from egolink_desktop.track2.dialogue.conversation import Conversation
from egolink_desktop.track2.practice import practice


class Work:
    def __init__(self, domain):
        self.practice = practice(domain)
        self.talk = Conversation(self.practice.task, self.practice.kit, SCRIPTED, (), lambda events: None)
        self.book = Notebook(self.talk)

    def call(self, tool, **parameters):
        return self.book.learn(self.talk.call(tool, parameters))

    def look_up(self, tool, keys):
        for call in self.book.unanswered(self.book.about(tool, self.book.facts.items[key]) for key in keys):
            self.call(call.tool, **call.parameters)

    def view(self, kind, text=""):
        return KindTable(self.book.facts, kind, text).view()

    def names(self, kind, text=""):
        view = self.view(kind, text)
        assert view.problem is None
        return sorted(name for _, name in view.rows.keys)


@pytest.fixture
def bistro():
    work = Work("restaurant")
    dishes = work.call("filter_dishes_by_price_range", min_price=0, max_price=99)
    for tool in ("get_dish_allergens", "get_dish_nutrition", "get_dish_price"):
        work.look_up(tool, dishes)
    work.call("find_dishes_by_taste", taste="sweet")
    return work


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("<6", "cocoa cream"),
        ("price 6..8", "cake salad soup"),
        ("ｐｒｉｃｅ＜＝６，has dairy", "cocoa cream"),
        ("has sweet lacks dairy cal<400", "soup"),
        ("lacks dairy or gluten", "salad soup"),
        ("has sweet, lowest protein", "cream soup"),
        ("有 sweet, 最高 price", "soup"),
        ("allergens >1 and pizza", "pizza"),
    ],
)
def test_filters_combine(bistro, text, names):
    assert sorted(name.split()[-1] for name in bistro.names("dish_name", text)) == names.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lacks diary", "the tag “diary”"),
        ("tax <0.1", "called “tax”"),
        ("s <5", "could be"),
        ("price <0,8", "no comma"),
        ("price <30%", "plain number"),
    ],
)
def test_a_filter_that_is_unclear_says_so_and_hides_nothing(bistro, text, cause):
    view = bistro.view("dish_name", text)
    assert cause in str(view.problem) and len(view.rows.keys) == 6


def test_a_row_is_not_hidden_by_a_fact_that_was_never_fetched(bistro):
    bistro.look_up("get_dish_discount", [("", "cherry cake"), ("", "ice cream")])
    rows = bistro.view("dish_name", "discount <1").rows
    assert len(rows.keys) == 5 and len(rows.undecided) == 4 and ("", "ice cream") not in rows.keys


def test_the_ends_of_a_column_are_marked_with_their_ties(bistro):
    ends = {
        key[1]: end
        for (key, column), end in bistro.view("dish_name", "has sweet").ends.items()
        if column == "protein_g"
    }
    assert ends == {"pumpkin soup": End(False, 2), "ice cream": End(False, 2), "hot cocoa": End(True, 1)}


def test_a_list_and_its_total_belong_to_the_row_that_was_asked_about():
    work = Work("kitchen")
    work.call("get_current_menu", user_id="cook_101")
    recipes = work.call("get_all_recipe_names")
    work.look_up("get_recipe_ingredients", recipes)
    work.look_up("compute_total_nutritions", recipes)
    facts = work.book.facts.items["", "tomato soup"].facts
    assert (inline(facts["ingredients"]), facts["calories_kcal"]) == ("tomato ×4, carrot ×1", 113)
    assert len(work.names("recipe_name")) == 5 and len(work.names("ingredient_name")) == 6
    assert work.names("recipe_name", "highest ingredients") == ["mushroom risotto"]
    assert work.names("ingredient_name", "has tomato soup") == ["carrot", "tomato"]
    assert parts_of(work.book.facts, [("", "carrot rice")]) == {"ingredients": [("", "rice"), ("", "carrot")]}
    work.look_up("get_ingredient_shelf_life", KindTable(work.book.facts, "ingredient_name").keys)
    assert work.names("ingredient_name", "expiry <=2026-05-14") == ["mushroom", "tomato"]


def test_an_answer_is_good_until_a_change_could_alter_it(bistro):
    price, order = (
        ("get_dish_price", {"dish_name": "ICE cream"}),
        ("get_user_order_summary", {"user_id": "guest_101"}),
    )
    bistro.call(order[0], **order[1])
    assert bistro.book.answered_by(*order) == len(bistro.talk.calls)
    bistro.call("add_dish_to_order", user_id="guest_101", dish_name="ice cream", quantity=1)
    assert bistro.book.answered_by(*price) and not bistro.book.answered_by(*order)
    bistro.call("update_dish_price", dish_name="ice cream", new_price=5)
    assert not bistro.book.answered_by(*price)


def test_a_discount_is_a_factor():
    assert [percent_off("set_meal_discount", each) for each in (0.7, 0.885, 1, 7, "0.7")] == [
        "30",
        "11.5",
        "0",
        None,
        None,
    ]
    assert percent_off("tax_rate", 0.7) is None


@pytest.mark.parametrize(
    ("domain", "kind", "search", "tie"),
    [
        ("retail", "product_name", {"characteristic": "low_fat"}, "lowest sugar"),
        ("kitchen", "recipe_name", {"characteristic": "high_protein"}, "lowest ingredients"),
        ("restaurant", "dish_name", {"taste": "sweet"}, "lowest protein"),
        ("order", "dish_name", {"restaurant_name": "Green Garden", "tag": "vegan"}, "highest discount"),
    ],
)
def test_following_the_guide_solves_each_practice_task(domain, kind, search, tie):
    work = Work(domain)
    task, kit, key, tools = vars(work.practice).values()
    work.look_up(tools["compare"], work.call(tools["search"], **search))
    assert "tie" in str(work.practice.guidance(work.talk)[2])
    assert work.names(kind, tie) == sorted(call.parameters[kind].lower() for call in key[:2])
    work.talk.say("Done.")
    for call in key[:-1]:
        work.call(call.tool, **call.parameters)
    assert task_mistakes(task, kit, key, work.talk.events)
    work.call(tools["fetch"], **work.book.context)
    total = work.book.tools[key[-1].tool]
    rows = total.rows(work.book.facts.quantities(work.book.facts.listings[0]))
    work.call(total.name, **work.book.context, **{total.items: rows})
    number, steps, _ = work.practice.guidance(work.talk)
    assert number == steps and task_mistakes(task, kit, key, work.talk.events) == []
