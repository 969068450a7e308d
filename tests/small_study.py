"""A study small enough to score by hand. Every key is A, and each question has a video of its own."""

from itertools import count

from egolink_desktop.model.attention import attention_question
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.items import Question
from egolink_desktop.model.work import answer_to, assignment
from egolink_desktop.study import answers, clips, items, keys, people
from egolink_desktop.study.file import Study
from egolink_desktop.study.versions import item_versions

ANSWERS = {"S1": "AAAB", "S2": "AABB", "S3": "ABC-"}
_ticks = count()


def add_question(study, item, clip, text, choices=("red", "green", "blue"), key=0, **facts):
    clips.add_clips(study, [Clip(clip, clip, f"{clip}.mp4")])
    items.put_questions(study, [Question("track1", item, clip, text, choices, facts)])
    keys.add_keys(study, {("track1", item): choices[key] if isinstance(key, int) else key})


def respond(study, subject, item, letter, condition="sound_and_picture", kind="scored", seconds=10, **more):
    given = assignment(people.add_person(study, subject, "subject"), "track1", item, condition, kind)
    tick = next(_ticks)
    at = f"2026-01-01T00:00:00.{tick:06}+00:00"
    is_check = kind == "attention"
    names = (attention_question(given) if is_check else items.get_question(study, "track1", item)).names
    outcome, choice = ("skipped", None) if letter == "-" else ("done", names["ABCD".index(letter)])
    version = "" if is_check else item_versions(study)["track1", item]
    times = {"started": at, "finished": at, "arrived": at, "seconds": seconds}
    front_end = "file" if seconds is None else "window"
    fields = {"version": version, "outcome": outcome, "choice": choice, **times, **more}
    answer = answer_to(given, f"a{tick}", "subject", front_end, **fields)
    answers.put_answers(study, [(answer, ())])
    return answer


def add_run(study, name, letters):
    """Stores a model's answers to q1, q2 and so on: a letter, "?" for an unreadable reply or "-" for no row."""
    for number, letter in enumerate(letters, 1):
        question = items.get_question(study, "track1", f"q{number}")
        fields = {
            "version": item_versions(study)[question.item],
            "outcome": "missing" if letter == "-" else "done",
            "choice": None if letter in "?-" else question.names["ABCD".index(letter)],
        }
        answer = answer_to(
            assignment(name, *question.item, "model"), f"a{next(_ticks)}", "model", "file", **fields
        )
        answers.put_answers(study, [(answer, ())])


def small_study(path):
    study = Study.create(path)
    for number in range(1, 5):
        add_question(study, f"q{number}", f"v{number}", f"Question {number}?")
    for place, (subject, letters) in enumerate(ANSWERS.items()):
        for number, letter in enumerate(letters, 1):
            respond(study, subject, f"q{number}", letter, seconds=30 - 10 * place)
    return study
