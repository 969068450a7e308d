"""How each subject did by the protocol's exclusion rules."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

from egolink_desktop.model.attention import attention_key
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.protocol import Exclusions
from egolink_desktop.model.work import Attempt
from egolink_desktop.report.findings import BY_HAND, Standing
from egolink_desktop.study import assignments, attempts, keys
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import exclusions, people
from egolink_desktop.study.protocol import get_protocol


def _standing(own: Iterable[Attempt], due: set[ItemId], rules: Exclusions, reason: str) -> Standing:
    checks = [each for each in own if each.assignment.kind == "attention"]
    scored = [each for each in own if each.assignment.kind == "scored"]
    failed = sum(each.choice != attention_key(each.assignment) for each in checks)
    times = [each.seconds for each in scored if each.seconds is not None]
    typical = median(times) if times else None
    done = len(due & {(each.assignment.benchmark, each.assignment.item) for each in scored})
    broken = [BY_HAND] if reason else []
    if rules.max_failed_checks is not None and failed > rules.max_failed_checks:
        broken.append("max_failed_checks")
    if rules.min_median_seconds is not None and typical is not None and typical < rules.min_median_seconds:
        broken.append("min_median_seconds")
    if rules.min_completion is not None and due and done / len(due) < rules.min_completion:
        broken.append("min_completion")
    return Standing(done, len(due), len(checks), failed, typical, tuple(broken), reason)


def standings(study: Study, finished: Sequence[Attempt]) -> dict[str, Standing]:
    """By subject, for everyone who was dealt or has finished an item. `finished` is earliest first."""
    protocol, by_hand = get_protocol(study), exclusions(study)
    earliest: dict[str, dict[str, Attempt]] = defaultdict(dict)
    for attempt in finished:
        earliest[attempt.assignment.subject].setdefault(attempt.assignment.id, attempt)
    due: dict[str, set[ItemId]] = defaultdict(set)
    if study.settings.assigned:
        dropped = keys.dropped_items(study)
        for subject, benchmark, items in assignments.ever_due(study):
            due[subject] |= {(benchmark, item) for item in items}.difference(dropped)
        for each in attempts.set_aside_attempts(study):  # which is no fault of theirs
            if each.assignment.id not in earliest[each.assignment.subject] and each.assignment.subject in due:
                due[each.assignment.subject].discard(each.assignment.item_id)
    elif earliest:
        eligible = set(assignments.eligible_items(study, protocol))
        declined = grouped(assignments.declined(study), lambda each: each.subject)
        due |= {
            code: eligible - {each.item_id for each in declined[code]} if code in declined else eligible
            for code in earliest
        }
    for subject in due.keys() & people(study, "annotator"):
        due[subject] = due[subject].difference(assignments.own_questions(study, subject))
    return {
        subject: _standing(
            earliest[subject].values(), due[subject], protocol.exclusions, by_hand.get(subject, "")
        )
        for subject in sorted({*filter(earliest.get, earliest), *due})
    }
