"""This module says what a study holds, so that only the screens, fields and exports that apply to it are offered."""

from dataclasses import dataclass
from typing import Literal

from egolink_desktop.model.benchmarks import EGOCROSS, Benchmark, Description
from egolink_desktop.study.contents import has_annotation, has_clips, has_items_of
from egolink_desktop.study.file import Study

Need = Literal["clips", "items", "questions", "tasks", "annotation", "track1_questions", "egocross"]
Needs = Need | tuple[Need, ...] | None  # of several, any one will do


@dataclass(frozen=True)
class StudyContents:
    """This record lists the kinds of data that a study holds."""

    kinds: frozenset[Need]
    benchmarks: tuple[Benchmark, ...]  # those that have items here
    descriptions: tuple[Description, ...] = ()  # of the benchmarks that are not built in

    def has(self, needs: Needs) -> bool:
        return needs is None or not self.kinds.isdisjoint([needs] if isinstance(needs, str) else needs)


def contents_of(study: Study) -> StudyContents:
    """Return what the study holds now. This is quick enough to ask whenever a screen opens."""
    with_items = (each for each in study.benchmarks.values() if each.kind != "segment")
    held = tuple(each for each in with_items if has_items_of(study, each.name))
    found: dict[Need, bool] = {
        "clips": has_clips(study),
        "items": bool(held),
        "questions": any(not each.is_task for each in held),
        "tasks": any(each.is_task for each in held),
        "annotation": has_annotation(study),
        "track1_questions": any(each.has_dimensions for each in held),
        "egocross": EGOCROSS in held,
    }
    return StudyContents(frozenset(need for need in found if found[need]), held, study.settings.benchmarks)
