"""This module builds the fact sheet: a table for each kind of item, sorted and filtered as the subject asks."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.track2.aids.cells import NAME, PLACE, Column, sizes, value_of
from egolink_desktop.track2.aids.facts import PART_OF, Facts, Key, Listing, components
from egolink_desktop.track2.aids.filters import Filtered, RowFilter
from egolink_desktop.track2.aids.wording import inline


@dataclass(frozen=True)
class End:
    """This marks the lowest or the highest value of a column."""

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
    """This table holds the items of one kind, such as recipes."""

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
        self._order, self.sorted_by, self.filter = list(dict.fromkeys([*found, *self._order])), None, ""
        if self.kept and even_if_hidden:
            self.kept.update(found)

    def sort(self, column: Column) -> None:
        """Sort with blanks last. Ties keep their order, so sorting by two columns in turn ranks by both."""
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
        own = list(filter(self._belongs, self.facts.columns))
        first = [self.sorted_by[0]] if self.sorted_by and self.sorted_by[0] in own else []
        rows, problem = Filtered(keys), None
        try:
            rows = RowFilter(self.facts, keys, list(dict.fromkeys([*first, *own]))).apply(self.filter)
        except UserError as error:
            problem = error.message
        # A search that found none of these rows still says something about them; an unfetched fact does not.
        filled = [c for c in own if (c.members if isinstance(c, Listing) else self._is_fetched(c, rows.keys))]
        places = [PLACE] if len({place for place, _ in self.facts.items}) > 1 else []
        ends = {(key, each): end for each in filled for key, end in self._ends(rows.keys, each).items()}
        return View([NAME, *places, *filled], rows, ends, problem)

    def _belongs(self, column: Column) -> bool:
        if isinstance(column, Listing):
            return column.kind == self.kind and not column.is_contents
        return self._is_fetched(column, self.keys)

    def _is_fetched(self, fact: str, keys: Sequence[Key]) -> bool:
        return any(fact in self.facts.items[key].facts for key in keys)

    def _ends(self, keys: Sequence[Key], column: Column) -> dict[Key, End]:
        values = sizes(self.facts, keys, column)
        counts = Counter(values.values())
        if len(counts) < 2 or column == PART_OF:
            return {}
        low, high = min(counts), max(counts)
        return {key: End(size == high, counts[size]) for key, size in values.items() if size in (low, high)}


def parts_of(facts: Facts, keys: Collection[Key]) -> dict[str, list[Key]]:
    """Return the components of these items, such as their ingredients, by the name of their list."""
    lists: dict[str, dict[Key, None]] = {}
    for key in keys:
        for name, part in components(facts.items[key].facts):
            lists.setdefault(name, {})[part.key] = None
    return {name: list(parts) for name, parts in lists.items()}
