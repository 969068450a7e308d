"""Where a study stands, what to do next, and who needs the organizer's attention."""

import textwrap
from dataclasses import dataclass, replace
from typing import Literal

from egolink_desktop.metrics import summarize
from egolink_desktop.model.counting import VOID
from egolink_desktop.model.errors import Message, joined
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.names import name_of
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.people.gaps import responses_lacking
from egolink_desktop.people.roster import roster
from egolink_desktop.report.results import PEOPLE, Result
from egolink_desktop.scoring.localization import localization_results
from egolink_desktop.scoring.record import Record
from egolink_desktop.scoring.scorer import Scorer
from egolink_desktop.study import history, items
from egolink_desktop.study.file import Study
from egolink_desktop.study.problems import problem_count
from egolink_desktop.study.wave_progress import staleness
from egolink_desktop.study.waves import all_waves


@dataclass(frozen=True)
class Stage:
    """This is one of the six steps of a study. `id` also says where in the window it is done."""

    id: Literal["import", "check", "design", "collect", "review", "report"]
    title: Message
    is_done: bool
    state: Message
    advice: Message  # for when it is the next


@dataclass(frozen=True)
class Overview:
    """This is what the organizer's first page shows. Its results have no groups."""

    stages: list[Stage]
    attention: list[Message]
    results: list[Result]
    pilots: list[Result]


def _overall(scorer: Scorer) -> list[Result]:
    return [
        Result(scorer.judge.benchmarks[benchmark], condition, who, seen, summarize(seen), "")
        for (benchmark, condition, who), own in scorer.cells.items()
        for seen in [[each.observation for each in own if each.observation]]
    ]


def overview_of(study: Study, progress: Progress = unwatched) -> Overview:
    record = Record(study, models=False)
    scorer = Scorer(record, replace(record.judge, has_groups=False), record.count, progress)
    labels = [each for each in localization_results(study, progress) if each.who in PEOPLE]
    return Overview(
        stages(record), needing_attention(record), _overall(scorer) + labels, _overall(scorer.of_pilots())
    )


def stages(record: Record) -> list[Stage]:
    study, standings = record.study, record.count.standings
    counts = items.counts(study, "clips", "questions", "tasks")
    settings = study.settings
    entries = history.entries(study)
    waves = all_waves(study) if settings.assigned else []
    kept = [e for e in standings if not record.is_lost(e)]
    done = sum(standings[code].done for code in kept)
    due = sum(standings[code].done if code in record.drop_outs else standings[code].due for code in kept)
    responses = sum(reason not in VOID for _, reason in record.count.answers)
    imported = max((each.at for each in entries if each.kind in ("import", "removal")), default="")
    collected = max((each.arrived for each in record.answers), default="")
    changed = max([collected, *(each.at for each in entries)])
    is_checked, has_main = settings.checked_at > imported, any(not wave.is_pilot for wave in waves)
    is_piloting = bool(waves) and not has_main and done < due
    stale, has_items = staleness(study), bool(counts["questions"] or counts["tasks"])
    only_clips = bool(counts["clips"]) and not has_items
    return [
        Stage(
            "import",
            Message("Import"),
            has_items or only_clips,
            Message(
                "{items:,} items, {clips:,} clips",
                items=counts["questions"] + counts["tasks"],
                clips=counts["clips"],
            ),
            Message(
                "Import questions, an EgoBench kit, labels or a folder of videos. You can drop them here."
            ),
        ),
        Stage(
            "check",
            Message("Check"),
            is_checked or bool(waves and not settings.checked_at),
            Message("Problems: {count:,}", count=problem_count(study))
            if settings.checked_at
            else Message("Not yet"),
            Message("Check opens every clip and looks for faults in the items and their keys."),
        ),
        Stage(
            "design",
            Message("Design"),
            (
                has_main
                or is_piloting
                or (only_clips and settings.clips_assigned)
                or bool(responses and not waves)
            )
            and not stale,
            Message("{names}", names=", ".join(wave.name for wave in waves))
            if waves
            else Message("Nothing assigned"),
            stale[0]
            if stale
            else Message("The pilot is in. Design the main wave with its times.")
            if waves
            else Message(
                "Choose the sample, the conditions and the people, and assign. A pilot first is wise."
            ),
        ),
        Stage(
            "collect",
            Message("Collect"),
            bool(responses) and done >= due and (has_main or not waves),
            Message("{done:,} of {due:,} responses", done=done, due=due)
            if waves
            else Message("Responses: {count:,}", count=responses),
            Message("Send each person their zip, and drop what they send back on this window."),
        ),
        Stage(
            "review",
            Message("Review"),
            bool(responses) and settings.reviewed_at > collected,
            Message("Looked at") if responses and settings.reviewed_at > collected else Message("Not yet"),
            Message("Look at the items that people disputed or flagged, and correct or drop them."),
        ),
        Stage(
            "report",
            Message("Report"),
            bool(responses) and settings.reported_at > changed,
            Message("Written")
            if settings.reported_at > changed
            else Message("Out of date")
            if settings.reported_at
            else Message("Not yet"),
            Message("Write the report, and export the table and the figure for the paper."),
        ),
    ]


def needing_attention(record: Record) -> list[Message]:
    everyone = roster(record.study, record=record)
    found = [
        Message("Responses that nobody has been assigned: {count}. Fill the gaps under People.", count=count)
        for count in [responses_lacking(record)]
        if count
    ]
    for each in everyone:
        if each.state == "excluded" and not (each.reason or each.has_work):
            found.append(
                Message(
                    "{code} is excluded by a rule: {rules}.",
                    code=each.code,
                    rules=joined(list(map(name_of, each.broken))),
                )
            )
        elif each.checks_passed < each.checks and each.state != "excluded":
            found.append(
                Message(
                    "{code} failed {count} of their attention checks.",
                    code=each.code,
                    count=each.checks - each.checks_passed,
                )
            )
        if each.sound in ("failed", "no_device") and each.state not in ("excluded", "dropped_out"):
            found.append(Message("{code} went on without sound.", code=each.code))
    for state, codes in grouped(everyone, lambda each: each.state).items():
        listed = textwrap.shorten(
            ", ".join(each.code for each in codes if each.assigned), 120, placeholder=" …"
        )
        if listed and state == "packed":
            found.append(Message("Nothing has come back from {codes}.", codes=listed))
        elif listed and state == "waiting":
            found.append(Message("Not begun, and not sent their work: {codes}.", codes=listed))
    return found
