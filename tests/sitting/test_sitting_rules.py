"""Whole sittings, with no window and a clock that the test moves."""

from functools import partial

import pytest

from egolink_desktop.exporting.reporting import findings
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.model.work import assignment
from egolink_desktop.report.methods import paragraph
from egolink_desktop.sitting import steps
from egolink_desktop.sitting.item import OpenItem
from egolink_desktop.sitting.sitting import Sitting
from egolink_desktop.sitting.steps import SoundTest
from egolink_desktop.study import answers, items
from egolink_desktop.study.assignments import add_assignments
from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import each_time, milestones, reach
from egolink_desktop.study.people import add_person
from egolink_desktop.study.protocol import set_protocol


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def study(demo):
    with Study.open(demo) as opened:
        add_person(opened, "P1", "subject")
        yield opened


def give(study, count=3, condition="sound_and_picture", practice=0, **protocol):
    set_protocol(study, Protocol.model_validate(protocol))
    kinds = ["practice"] * practice + ["scored"] * count
    asked = zip(items.all_questions(study), kinds, strict=False)
    add_assignments(study, {"P1": [assignment("P1", *each.item, condition, kind) for each, kind in asked]})


def begun(study, clock, benchmark="track1"):
    for step in ("consent", "instructions", "sound_check"):
        reach(study, "P1", step)
    sitting = Sitting(study, "P1", "zh_CN", clock)
    sitting.go_on()
    sitting.start(benchmark)
    return sitting


def answer(sitting, choice=0):
    sitting.step.pick(choice)
    sitting.step.finish("done")


def test_each_step_comes_in_its_turn_and_no_other_act_is_taken(study):
    give(study, 2, practice=1, sitting={"questionnaire": [{"text": "Age?"}], "break_minutes": 1})
    clock, met = Clock(), []
    sitting = Sitting(study, "P1", "zh_CN", clock)
    acts = {
        steps.Consent: lambda: sitting.consent(agrees=True),
        steps.Questionnaire: lambda: sitting.answer_questionnaire({"Age?": " 30 ", "Name?": "Kim"}),
        steps.Overview: lambda: sitting.start("track1"),
        steps.Briefing: lambda: sitting.end_briefing("solved"),
    }
    while not isinstance(step := sitting.step, steps.Done):
        met.append(type(step).__name__)
        for kind in acts.keys() - {type(step)}:
            with pytest.raises(steps.Refused):
                acts[kind]()
        clock.now += 25
        if isinstance(step, SoundTest):
            with pytest.raises(steps.Refused):
                sitting.go_on()
            step.begin(has_device=True)
            step.answer(step.beeps)
        acts.get(type(step), partial(answer, sitting) if isinstance(step, OpenItem) else sitting.go_on)()
    assert " ".join(met) == (
        "Welcome Consent Questionnaire Instructions SoundTest Overview OpenItem Feedback Break OpenItem OpenItem"
    )
    assert milestones(study, "P1") == {
        "consent": True, "questionnaire": {"Age?": "30"}, "instructions": True, "sound_check": "passed",
        "reading": 50, "language": "zh_CN", "break": {"seconds": 25},
    }  # fmt: skip
    assert "model-translated Chinese for 1 subject, and subjects took 1 break" in paragraph(findings(study))


def test_declining_records_nothing(study):
    give(study)
    sitting = Sitting(study, "P1")
    sitting.go_on()
    sitting.consent(agrees=False)
    sitting.go_on()
    assert isinstance(sitting.step, steps.Consent) and milestones(study, "P1") == {}


def test_a_late_answer_times_out_and_a_pause_costs_no_time(study):
    give(study, questions={"time_limit": 10})
    sitting = begun(study, clock := Clock())
    clock.now += 6
    left = sitting.step
    left.pick(1)
    sitting.pause()
    with pytest.raises(steps.Refused):
        left.pick(2)
    clock.now += 500
    sitting.start("track1")
    assert (sitting.step.seconds_left, sitting.step.choice) == (4, 1)
    clock.now += 5
    with pytest.raises(steps.Refused):
        sitting.step.pick(2)
    sitting.step.finish("done")
    [attempt] = answers.finished_answers(study, "subject")
    assert (attempt.outcome, attempt.choice, attempt.seconds) == ("timed_out", None, 10)
    assert isinstance(sitting.step, steps.TimeIsUp) and each_time(study, "P1", "break") == [{"seconds": 500}]


def test_no_answer_is_taken_until_the_whole_clip_has_played(study):
    give(study, questions={"must_watch": True})
    item = begun(study, Clock()).step
    for start, end in ((0, 5), (0, 5), (7, 10)):
        item.played(start, end, 10)
        with pytest.raises(steps.Refused, match="whole clip"):
            item.pick(0)
    item.leave()
    item = begun(study, Clock()).step
    item.played(5, 7, 10)
    with pytest.raises(steps.Refused):
        item.finish("done")
    item.pick(0)
    item.finish("done")
    assert answers.finished_answers(study, "subject")[0].choice == "0.0s-1.0s"


def test_a_task_takes_no_call_before_its_clip_or_after_its_time(study):
    set_protocol(study, Protocol.model_validate({"tasks": {"must_watch": True, "time_limit": 60}}))
    add_assignments(study, {"P1": [assignment("P1", "track2", "retail1/1", "scripted")]})
    reach(study, "P1", "briefing/retail")
    item = begun(study, clock := Clock(), "track2").step
    conversation = item.conversation(items.get_kit(study))
    look = partial(conversation.call, "get_price", {"product_name": "milk"})
    with pytest.raises(steps.Refused):
        look()
    item.played(0, 5, 5)
    look()
    clock.now += 60
    with pytest.raises(steps.Refused):
        look()
    assert len(conversation.calls) == 1


def test_the_sound_test_cannot_be_passed_by_guessing_on():
    test = SoundTest()
    test.begin(has_device=True)
    for _ in range(3):
        test.answer(test.beeps - 1)
    assert test.outcome == "failed"
    for act in (lambda: test.answer(test.beeps), lambda: test.begin(has_device=True)):
        with pytest.raises(steps.Refused):
            act()
