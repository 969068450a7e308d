"""This module lists what a reader of a study's scores must be told, such as the answers that do not count."""

from collections import Counter

from egolink_desktop.model.clips import same_file
from egolink_desktop.model.counting import REASONS
from egolink_desktop.model.errors import Message
from egolink_desktop.report.scores import NotCounted
from egolink_desktop.scoring.record import Record
from egolink_desktop.scoring.runs import run_caveats
from egolink_desktop.study.answers import without_clip
from egolink_desktop.study.milestones import RESTORED, have_reached
from egolink_desktop.study.sources import all_sources
from egolink_desktop.study.wave_progress import staleness


def not_counted(record: Record) -> list[NotCounted]:
    """Return how many answers do not count, by reason: people's together, and each model's apart."""
    found = Counter(
        (each.benchmark, each.who if each.role == "model" else "", reason)
        for each, reason in record.count.answers
        if reason and each.outcome != "missing"
    )
    places = sorted(found, key=lambda each: (*each[:2], list(REASONS).index(each[2])))
    return [NotCounted(*each, found[each]) for each in places]


def study_caveats(record: Record) -> list[Message]:
    study, facts = record.study, record.facts
    found = [
        Message("Source {number}: {cause}", number=source.id, cause=caveat) if source.path else caveat
        for source in all_sources(study)
        for caveat in source.caveats
    ] + staleness(study)
    counted = [each for each, reason in record.count.answers if not reason and each.role == "subject"]
    unseen, restored = without_clip(study), have_reached(study, RESTORED)
    if count := sum(each.id in unseen for each in counted):
        found.append(
            Message("Responses given without their clip, which could not be opened: {count}", count=count)
        )
    if count := sum(
        each.trusted and not same_file(each.fingerprint, facts.fingerprints.get(facts.clips[each.item_id]))
        for each in counted
    ):
        found.append(
            Message("Responses given on another file of their clip than the study’s: {count}", count=count)
        )
    if count := sum(each.misdated for each in counted):
        found.append(Message("Responses from a computer whose clock was behind: {count}", count=count))
    if count := len(restored.intersection(each.who for each in counted)):
        found.append(Message("Subjects on whose computer a backup was restored: {count}", count=count))
    return [*found, *run_caveats(record)]
