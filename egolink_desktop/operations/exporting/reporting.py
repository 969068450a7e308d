"""Gathers a study's findings and writes its report."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.operations.exporting.output import refuse_study, write_files
from egolink_desktop.operations.scoring.agreement import agreement
from egolink_desktop.operations.scoring.baselines import baselines
from egolink_desktop.operations.scoring.judging import Judge
from egolink_desktop.operations.scoring.scorer import Scorer, earliest_scored
from egolink_desktop.operations.scoring.scores import analysis_from
from egolink_desktop.report.findings import Findings, changes
from egolink_desktop.report.page import report_html
from egolink_desktop.study import keys, people, protocol
from egolink_desktop.study.file import Study, now, to_json
from egolink_desktop.study.history import entries
from egolink_desktop.study.milestones import each_time, milestones
from egolink_desktop.study.seats import all_seats
from egolink_desktop.study.sources import all_sources
from egolink_desktop.study.terms import all_terms
from egolink_desktop.study.waves import all_waves


def _key_text(judge: Judge, item: ItemId, key: Any) -> str:
    if isinstance(key, dict):
        return "; ".join(f"{call['tool']} {to_json(call['parameters'])}" for call in key["calls"])
    choices = judge.questions[item].choices if item in judge.questions else ()
    return (
        choices[key] if isinstance(key, int) and key < len(choices) else "no key" if key is None else str(key)
    )


def findings(study: Study, progress: Progress = unwatched) -> Findings:
    scorer = Scorer.of(study, progress)
    results, dropped = scorer.results, keys.dropped_items(study)
    frozen, known_terms, counted = protocol.frozen_at(study), all_terms(study), scorer.counted
    corrected = [
        (each, _key_text(scorer.judge, each.item, each.old), _key_text(scorer.judge, each.item, each.new))
        for each in keys.key_changes(study)
        if each.origin == "correction" or (frozen and each.at > frozen and each.old is not None)
    ]
    is_corrected = bool(dropped or keys.corrections(study))
    subjects = {each.attempt.assignment.subject for each in counted}
    excluded = {subject for subject, standing in scorer.standings.items() if standing.broken} - scorer.pilots
    questionnaire: dict[str, Counter[str]] = defaultdict(Counter)
    sound_checks, languages, breaks = Counter[str](), Counter[str](), 0
    for subject in people.people(study, "subject"):
        if subject in excluded or subject in scorer.pilots:
            continue
        passed = milestones(study, subject)
        for text, answer in passed.get("questionnaire", {}).items():
            questionnaire[text][answer] += 1
        languages.update(set(each_time(study, subject, "language")))
        breaks += len(each_time(study, subject, "break"))
        if "sound_check" in passed:
            sound_checks[str(passed["sound_check"])] += 1
    return Findings(
        name=study.name,
        written=now(),
        simulated=study.settings.simulated,
        analysis=analysis_from(study, scorer, progress),
        baselines=baselines(scorer),
        standings={code: each for code, each in scorer.standings.items() if code not in scorer.pilots},
        excluded_annotators={
            code: why for code, why in people.exclusions(study).items() if code not in scorer.standings
        },
        exclusion_changes=changes(replace(scorer, with_excluded=True).people, scorer.people)
        if excluded
        else [],
        corrected=corrected,
        dropped=dropped,
        key_changes=changes(scorer.as_imported(study).results, results) if is_corrected else [],
        keyless=sum(not each.observation for each in earliest_scored(scorer.judged)),
        imported_responses=sum(each.attempt.seconds is None for each in counted),
        annotators=agreement(study, progress),
        questionnaire=dict(questionnaire),
        sound_checks=sound_checks,
        has_protocol=protocol.has_protocol(study),
        protocols=protocol.protocol_history(study),
        frozen_at=protocol.frozen_at(study),
        waves=all_waves(study),
        seats=all_seats(study),
        seat_work=scorer.seat_work,
        history=entries(study),
        sources=all_sources(study),
        terms=[
            (each.attempt, known_terms.get(each.attempt.protocol or ""))
            for each in counted
            if each.attempt.seconds is not None
        ],
        side_items=Counter(
            given.kind for each in scorer.judged if (given := each.attempt.assignment).subject in subjects
        ),
        benchmarks=study.benchmarks,
        languages=languages,
        breaks=breaks,
        about=study.settings.about,
    )


def write_report(study: Study, out: Path, progress: Progress = unwatched) -> None:
    refuse_study(out)
    if out.suffix.lower() not in (".html", ".htm"):
        raise UserError("a report is a web page, so its name must end in .html").at(out)
    write_files({out: report_html(findings(study, progress)).encode()})
