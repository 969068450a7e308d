"""The fact sheet: a table for each kind of item, sorted and filtered as the subject has asked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from egolink_desktop.dialogue.aids.cells import NAME, PLACE, Column, sizes, value_of
from egolink_desktop.dialogue.aids.facts import PART_OF, Facts, Key, Listing, Part
from egolink_desktop.dialogue.aids.filters import Filtered, filtered
from egolink_desktop.dialogue.aids.wording import inline
from egolink_desktop.model.errors import Message, UserError


@dataclass(frozen=True)
class End:
    """A mark on the lowest or the highest of a column."""

    is_highest: bool
    tied: int  # how many rows share it


@dataclass(frozen=True)
class View:
    columns: Sequence[Column]
    rows: Filtered
    ends: dict[tuple[Key, Column], End]
    problem: Message | None  # with the filter, which then hides nothing


@dataclass
class KindTable:
    """The items of one kind, such as recipes."""

    facts: Facts
    kind: str
    filter: str = ""
    kept: set[Key] = field(default_factory=set)  # if any, the only rows to show
    sorted_by: tuple[Column, bool] | None = None  # and whether descending
    _order: list[Key] = field(default_factory=list)

    @property
    def keys(self) -> list[Key]:
        own = (key for key, item in self.facts.items.items() if self.kind in item.kinds)
        return list(dict.fromkeys([*self._order, *own]))

    def bring_up(self, found: Sequence[Key], *, even_if_hidden: bool) -> None:
        """Puts items that were just found first."""
        self._order, self.sorted_by, self.filter = list(dict.fromkeys([*found, *self._order])), None, ""
        if self.kept and even_if_hidden:
            self.kept.update(found)

    def sort(self, column: Column) -> None:
        """Ties keep their order, so that sorting by two columns in turn ranks by both. Blanks go last."""
        descending = self.sorted_by == (column, False)
        self.sorted_by = (column, descending)
        values = {key: value_of(self.facts, key, column) for key in self.keys}
        numbers = sizes(self.facts, values, column)
        texts = [key for key in values if values[key] is not None and key not in numbers]
        self._order = [
            *sorted(numbers, key=lambda key: numbers[key], reverse=descending),
            *sorted(texts, key=lambda key: inline(values[key]).casefold(), reverse=descending),
            *(key for key in values if values[key] is None),
        ]

    def view(self) -> View:
        keys = [key for key in self.keys if not self.kept or key in self.kept]
        known = [
            each
            for each in self.facts.columns
            if (
                each.kind == self.kind and not each.is_contents
                if isinstance(each, Listing)
                else any(each in self.facts.items[key].facts for key in self.keys)
            )
        ]
        first = [self.sorted_by[0]] if self.sorted_by and self.sorted_by[0] in known else []
        try:
            rows, problem = (
                filtered(self.facts, keys, list(dict.fromkeys([*first, *known])), self.filter),
                None,
            )
        except UserError as error:
            rows, problem = Filtered(keys), error.message
        # A search that found none of these rows still says something about them; an unfetched fact does not.
        filled = [
            each
            for each in known
            if (
                each.members
                if isinstance(each, Listing)
                else any(each in self.facts.items[key].facts for key in rows.keys)
            )
        ]
        places = [PLACE] if len({place for place, _ in self.facts.items}) > 1 else []
        ends = {(key, each): end for each in filled for key, end in self._ends(rows.keys, each).items()}
        return View([NAME, *places, *filled], rows, ends, problem)

    def _ends(self, keys: Sequence[Key], column: Column) -> dict[Key, End]:
        values = sizes(self.facts, keys, column)
        every = list(values.values())
        if len(set(every)) < 2 or column == PART_OF:
            return {}
        low, high = min(every), max(every)
        return {
            key: End(value == high, every.count(value))
            for key, value in values.items()
            if value in (low, high)
        }


def parts_of(facts: Facts, keys: Collection[Key]) -> dict[str, list[Key]]:
    """The items in these items' own lists, such as their ingredients, by the list's name."""
    lists: dict[str, dict[Key, None]] = {}
    for key in keys:
        for name, value in facts.items[key].facts.items():
            for part in value if isinstance(value, list) and name != PART_OF else ():
                if isinstance(part, Part):
                    lists.setdefault(name, {})[part.key] = None
    return {name: list(parts) for name, parts in lists.items()}
