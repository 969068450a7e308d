"""This module reads what a sitting's items are shown with: the kit, and the files of their clips."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from egolink_desktop.model.clips import Media
from egolink_desktop.model.conditions import shown_in
from egolink_desktop.model.items import Kit
from egolink_desktop.model.work import Assignment
from egolink_desktop.review.footage import media_found
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import clips_of_items, get_kit


class Materials:
    def __init__(self, study: Study) -> None:
        self._study = study

    @cached_property
    def kit(self) -> Kit:
        return get_kit(self._study)

    def media_for(self, upcoming: Iterable[Assignment]) -> Iterator[Media]:
        """Return the files of the clips whose picture these assignments show, where they are on this computer."""
        shown = [each.item_id for each in upcoming if shown_in(each.condition).picture]
        return media_found(self._study, clips_of_items(self._study, shown))
