"""This module keeps track of drafted questions while the organizer goes through them."""

from collections.abc import Collection, Sequence

from egolink_desktop.drafting.drafts import Drafts, drafts_of
from egolink_desktop.model.benchmarks import DRAFTED
from egolink_desktop.model.drafts import Draft
from egolink_desktop.model.progress import Progress
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import question_ids


def drafts_with_seed(study: Study, seed: int | None, progress: Progress) -> Drafts:
    """Return the study's drafts. A seed is kept for later ones, and without one the last is used."""
    if seed is not None:
        study.settings.draft_seed = seed
    return drafts_of(study, progress)


def accepted_count(study: Study) -> int:
    return len(question_ids(study, DRAFTED.name))


def is_edited(draft: Draft, typed: Draft) -> bool:
    written = [each for each in (typed.text, *typed.choices) if each]
    return bool(written) and (written, typed.key) != ([draft.text, *draft.choices], draft.key)


def left_to_review(listed: Sequence[Draft], decided: Collection[Draft]) -> list[Draft]:
    """Return the list without the decided drafts. A segment that has no draft left stays listed, to write about."""
    left = [each for each in listed if each not in decided]
    asked = {each.stem for each in left}
    bare = {each.stem: Draft(each.segment, each.origin) for each in decided if each.stem not in asked}
    return [*left, *bare.values()]
