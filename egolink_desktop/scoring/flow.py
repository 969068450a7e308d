"""This module counts the participant flow."""

from egolink_desktop.report.flow import Flow
from egolink_desktop.scoring.record import Record
from egolink_desktop.study.milestones import have_reached
from egolink_desktop.study.people import withdrawal_hashes


def flow_of(record: Record) -> Flow:
    study, (answers, standings) = record.study, record.count
    subjects, gone = standings.keys() - record.facts.pilots, study.settings.withdrawals
    withdrew = max(0, len(withdrawal_hashes(study)) - gone.get("others", 0))
    analysed = {each.who for each, reason in answers if not reason and each.role == "subject"}
    excluded = {code for code in subjects if standings[code].broken}
    return Flow(
        enrolled=len(subjects) + withdrew,
        consented=len(subjects & have_reached(study, "consent")) + gone.get("consented", 0),
        withdrew=withdrew,
        dropped_out=len(subjects & record.drop_outs),
        no_responses=len(subjects - analysed - excluded),
        excluded=len(excluded),
        analysed=len(analysed),
        pilot=len(record.facts.pilots),
    )
