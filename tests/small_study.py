"""A study small enough to score by hand. Every key is A, and each question has a video of its own."""

from itertools import count

from egolink_desktop.model.clips import Clip
from egolink_desktop.model.items import Question
from egolink_desktop.model.work import Attempt, assignment
from egolink_desktop.study import attempts, clips, items, keys, people
from egolink_desktop.study.file import Study

ANSWERS = {"S1": "AAAB", "S2": "AABB", "S3": "ABC-"}
_ticks = count()


def add_question(study, item, clip, text, choices=("red", "green", "blue"), key=0, **facts):
    clips.add_clips(study, [Clip(clip, clip, f"{clip}.mp4")])
    items.add_questions(study, [Question("track1", item, clip, text, choices, facts)])
    keys.add_keys(study, {("track1", item): key})


def respond(study, subject, item, letter, condition="sound_and_picture", kind="scored", seconds=10, **more):
    given = assignment(people.add_person(study, subject, "subject"), "track1", item, condition, kind)
    tick = next(_ticks)
    at = f"2026-01-01T00:00:00.{tick:06}+00:00"
    outcome, choice = ("skipped", None) if letter == "-" else ("done", "ABCD".index(letter))
    attempt = Attempt(f"a{tick}", given, at, (), outcome, at, seconds, choice, **more)
    attempts.add_attempts(study, [attempt])
    return attempt


def small_study(path):
    study = Study.create(path)
    for number in range(1, 5):
        add_question(study, f"q{number}", f"v{number}", f"Question {number}?")
    for place, (subject, letters) in enumerate(ANSWERS.items()):
        for number, letter in enumerate(letters, 1):
            respond(study, subject, f"q{number}", letter, seconds=30 - 10 * place)
    return study
