"""This module exports people's EgoCross answers as submissions to the challenge."""

from collections import defaultdict
from pathlib import Path

from egolink_desktop.formats.egocross import submission
from egolink_desktop.formats.writing import json_bytes
from egolink_desktop.model.benchmarks import EGOCROSS
from egolink_desktop.model.counting import VOID
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.file_names import file_name
from egolink_desktop.model.items import QUESTION_ID
from egolink_desktop.scoring.record import Record
from egolink_desktop.study import items
from egolink_desktop.study.file import Study


def submission_files(study: Study, out: Path) -> dict[Path, bytes]:
    """Return `SUBJECT.json` for each subject, or `SUBJECT_CONDITION.json` for one who had several conditions."""
    questions = [q for q in items.all_questions(study) if q.benchmark == EGOCROSS.name and not q.is_support]
    wanted = {question.item: question for question in questions}
    answered: dict[str, dict[str, dict[str, int | None]]] = defaultdict(lambda: defaultdict(dict))
    for answer, reason in Record(study, models=False).count.answers:
        if answer.kind == "scored" and answer.item_id in wanted and reason not in VOID:
            choice = wanted[answer.item_id].names.index(answer.choice) if answer.choice is not None else None
            answered[answer.who][answer.condition].setdefault(answer.item, choice)  # the earliest counts
    if not answered:
        raise UserError("nobody has answered an EgoCross question yet").at(study.path)
    if any(QUESTION_ID not in question.facts for question in questions):
        raise UserError(
            "a submission needs each question_id; import submission_template.json or the key file first"
        ).at(study.path)
    files = {}
    for subject, by_condition in answered.items():
        for condition, choices in by_condition.items():
            name = subject if len(by_condition) == 1 else f"{subject}_{condition}"
            files[out / file_name(f"{name}.json")] = json_bytes(submission(questions, choices))
    return files
