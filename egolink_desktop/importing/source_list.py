"""This module lists what was imported into a study."""

from collections.abc import Sequence
from dataclasses import dataclass

from egolink_desktop.study.file import Study
from egolink_desktop.study.sources import Source, all_sources, row_counts


@dataclass(frozen=True)
class ListedSource:
    source: Source
    kinds: Sequence[str]  # of the rows that it gave


def list_sources(study: Study) -> list[ListedSource]:
    counts = row_counts(study)
    return [ListedSource(each, list(counts[each.id or 0])) for each in all_sources(study)]
