"""This module merges what people sent back, and says what the organizer should know of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from egolink_desktop.model.errors import Message
from egolink_desktop.model.progress import Progress
from egolink_desktop.people.merging import merge, summary
from egolink_desktop.study.file import Study


@dataclass(frozen=True)
class MergeOutcome:
    summary: Message
    conflicts: Sequence[Message]
    warnings: Sequence[Message]
    can_count_more: bool  # by merging again with `trust`


def merge_and_tell(study: Study, places: Sequence[Path], progress: Progress, *, trust: bool) -> MergeOutcome:
    merged = merge(study, places, progress, trust=trust)
    can_count_more = any(each.reason != "other_item" for each in merged.not_counted)
    return MergeOutcome(summary(merged), merged.conflicts, merged.warnings, can_count_more)
