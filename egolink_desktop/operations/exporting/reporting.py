"""Gathers a study's findings and writes its report."""

from collections import Counter, defaultdict
from pathlib import Path

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.operations.exporting.output import refuse_study, write_files
from egolink_desktop.operations.scoring.agreement import agreement
from egolink_desktop.operations.scoring.baselines import baselines
from egolink_desktop.operations.scoring.judging import Judge
from egolink_desktop.operations.scoring.localization import localization_results
from egolink_desktop.operations.scoring.scorer import Scorer, earliest_scored
from egolink_desktop.report.findings import Findings, changes
from egolink_desktop.report.page import report_html
from egolink_desktop.study import keys, people, protocol
from egolink_desktop.study.file import Study, now
from egolink_desktop.study.milestones import each_time, milestones


def _key_text(judge: Judge, item: ItemId) -> str:
    key = judge.question_keys.get(item, "")
    return judge.questions[item].choices[key] if isinstance(key, int) else key


def findings(study: Study, progress: Progress = unwatched) -> Findings:
    scorer = Scorer.of(study, progress)
    imported, results, dropped = scorer.as_imported(study), scorer.results(), keys.dropped_items(study)
    corrected = [
        (item, _key_text(imported.judge, item), _key_text(scorer.judge, item))
        for item, key in scorer.judge.question_keys.items()
        if key != imported.judge.question_keys.get(item)
    ]
    excluded = {subject for subject, standing in scorer.standings.items() if standing.broken}
    questionnaire: dict[str, Counter[str]] = defaultdict(Counter)
    sound_checks, languages, breaks = Counter[str](), Counter[str](), 0
    for subject in people.people(study, "subject"):
        if subject in excluded:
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
        results=results + localization_results(study, progress),
        baselines=baselines(scorer),
        standings=scorer.standings,
        exclusion_changes=changes(scorer.people(with_excluded=True), scorer.people()) if excluded else [],
        corrected=corrected,
        dropped=dropped,
        key_changes=changes(imported.results(), results) if corrected or dropped else [],
        keyless=sum(not each.observation for each in earliest_scored(scorer.judged)),
        imported_responses=sum(each.attempt.seconds is None for each in scorer.counted()),
        annotators=agreement(study, progress),
        questionnaire=dict(questionnaire),
        sound_checks=sound_checks,
        has_protocol=protocol.has_protocol(study),
        protocols=protocol.protocol_history(study),
        frozen_at=protocol.frozen_at(study),
        deal=study.settings.deal,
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
