"""What a reader of a study's scores must be told, besides what the results themselves call for."""

from collections import Counter

from egolink_desktop.model.clips import same_file
from egolink_desktop.model.errors import Message
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.names import name_of
from egolink_desktop.operations.design.waves import staleness
from egolink_desktop.operations.scoring.scorer import Scorer
from egolink_desktop.operations.scoring.seated import seat_caveats
from egolink_desktop.study import attempts
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import item_clips
from egolink_desktop.study.sources import all_sources
from egolink_desktop.study.terms import clip_prints


def study_caveats(study: Study, scorer: Scorer) -> list[Message]:
    found = [caveat for source in all_sources(study) for caveat in source.caveats] + staleness(study)
    aside = Counter(
        each.set_aside or ""
        for each in attempts.set_aside_attempts(study)
        if each.assignment.kind == "scored"
    )
    found += [
        Message("Responses that are set aside, {why}: {count}", why=name_of(why), count=count)
        for why, count in aside.items()
    ]
    scored = [each.attempt for each in scorer.judged if each.attempt.assignment.kind == "scored"]
    prints, unseen = clip_prints(study), attempts.without_clip(study)
    if count := sum(each.id in unseen for each in scored):
        found.append(
            Message("Responses given without their clip, which could not be opened: {count}", count=count)
        )
    printed = [each for each in scored if each.clip_print]
    shown = item_clips(study) if printed else {}
    if count := sum(
        not same_file(each.clip_print, prints.get(shown.get(each.assignment.item_id, ""))) for each in printed
    ):
        found.append(
            Message("Responses given on another file of their clip than the study’s: {count}", count=count)
        )
    if count := sum(each.misdated for each in scored):
        found.append(Message("Responses from a computer whose clock was behind: {count}", count=count))
    return found + _outgrown_runs(scorer) + seat_caveats(study, scorer.seat_work)


def _outgrown_runs(scorer: Scorer) -> list[Message]:
    answered = {
        (model, benchmark): {each.item for each in own}
        for model, answers in scorer.run_answers.items()
        for benchmark, own in grouped(answers, lambda each: each.benchmark).items()
    }
    asked = [each for each in scorer.judge.questions.values() if not each.is_support]
    return [
        Message(
            "{model} is scored without the questions that were added or changed after its run was imported: {count}. "
            "Import the run again.",
            model=model,
            count=count,
        )
        for (model, benchmark), own in answered.items()
        if (count := sum(each.benchmark == benchmark and each.id not in own for each in asked))
    ]
