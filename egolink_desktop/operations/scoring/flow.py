"""Counts the participant flow."""

from egolink_desktop.operations.scoring.scorer import Scorer
from egolink_desktop.report.flow import Flow
from egolink_desktop.study import assignments, people
from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import have_reached


def flow_of(study: Study, scorer: Scorer) -> Flow:
    subjects, gone = set(people.people(study, "subject")) - scorer.pilots, study.settings.withdrawals
    withdrew = max(0, len(people.tombstones(study)) - gone.get("others", 0))
    analysed = {each.attempt.assignment.subject for each in scorer.counted}
    # Someone who never began has finished too little, but there is nothing of theirs to exclude.
    excluded = {
        code
        for code, own in scorer.standings.items()
        if code in subjects and own.broken and (own.done or own.broken != ("min_completion",))
    } | (subjects & people.exclusions(study).keys())
    return Flow(
        enrolled=len(subjects) + withdrew,
        consented=len(subjects & have_reached(study, "consent")) + gone.get("consented", 0),
        withdrew=withdrew,
        dropped_out=len(subjects & assignments.drop_outs(study)),
        no_responses=len(subjects - analysed - excluded),
        excluded=len(excluded),
        analysed=len(analysed),
        pilot=len(scorer.pilots),
    )
