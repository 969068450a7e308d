"""The work that the tour finds in the demo."""

from dataclasses import replace
from itertools import cycle

from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.work import assignment
from egolink_desktop.sitting.briefing import milestone_of
from egolink_desktop.study import answers, items
from egolink_desktop.study.assignments import add_assignments
from egolink_desktop.study.file import Study
from egolink_desktop.study.keys import question_keys
from egolink_desktop.study.milestones import reach
from egolink_desktop.study.people import add_person
from egolink_desktop.study.protocol import set_protocol
from egolink_desktop.track2.sandbox import DOMAINS
from tests.scoring.test_study_of_tasks import play

CUSTOMERS = ("scripted", "whole_request")
# As long as a code may be, with nowhere to break a line.
SUBJECT, ANNOTATOR = (f"{letter}01_HANGZHOU_CAMPUS_MORNING_GROUP_WAVE_2" for letter in "PA")


def assign_a_long_sitting(path):
    """Returns the tasks: the wordiest of each domain."""
    with Study.open(path) as study:
        add_person(study, SUBJECT, "subject")
        frames = [each for each in items.all_questions(study) if each.benchmark == "egocross"][:1]
        surgery = [replace(each, id="surgery", facts={"domain": "surgery"}) for each in frames]
        items.put_questions(study, surgery)
        by_length = sorted(items.all_tasks(study), key=lambda task: len(task.instruction))
        tasks = list({task.domain: task.id for task in by_length}.values())
        queue = [assignment(SUBJECT, "egocross", each.id, "sound_and_picture") for each in surgery]
        queue += [assignment(SUBJECT, "track2", *pair) for pair in zip(tasks, cycle(CUSTOMERS))]
        strict = {"time_limit": 3600, "must_watch": True}
        settings = {"questions": strict, "tasks": strict, "sitting": {"break_minutes": 1e-5}}
        set_protocol(study, Protocol.model_validate(settings))
        add_assignments(study, {SUBJECT: queue})
        for milestone in (
            "consent",
            "questionnaire",
            "instructions",
            "sound_check",
            *map(milestone_of, DOMAINS),
        ):
            reach(study, SUBJECT, milestone, True)
    return tasks


def simulate_answers(path):
    with Study.open(path) as study:
        keys = question_keys(study)
        for number, code in enumerate(("SIM1", "SIM2", SUBJECT)):
            add_person(study, code, "subject")
            for place, question in enumerate(items.all_questions(study)):
                given = assignment(code, question.benchmark, question.id, "sound_and_picture")
                key = keys[question.benchmark, question.id]
                wrong = place == 2 or (place + number) % 5 == 0
                choice = question.names[(question.names.index(key) + wrong) % len(question.choices)]
                answers.finish(study, answers.begin(study, given), "done", 20 + place, choice)
            play(study, code, "retail1/2", solve=bool(number))


def assign_a_sitting(path):
    with Study.open(path) as study:
        add_person(study, SUBJECT, "subject")
        asked = items.all_questions(study)
        first, second, third, *_ = (each.id for each in asked if each.benchmark == "track1")
        frames = next(each for each in asked if each.benchmark == "egocross")
        queue = [
            assignment(SUBJECT, "track1", first, "sound_and_picture", "practice"),
            assignment(SUBJECT, "track1", second, "sound_and_picture"),
            assignment(SUBJECT, "track1", third, "text_only"),
            assignment(SUBJECT, "egocross", frames.id, "sound_and_picture"),
            assignment(SUBJECT, "track2", "retail1/1", "scripted"),
        ]
        about = [{"text": "Your age", "options": ["18–29", "30 or more"]}, {"text": "Your first language"}]
        set_protocol(study, Protocol.model_validate({"sitting": {"questionnaire": about}}))
        add_assignments(study, {SUBJECT: queue})
