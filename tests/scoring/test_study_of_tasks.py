import json

import pytest

from egolink_desktop.exporting.reporting import findings
from egolink_desktop.model.protocol import Protocol, TaskDesign
from egolink_desktop.model.subsets import TASK_SUBSETS
from egolink_desktop.model.work import assignment
from egolink_desktop.report.methods import paragraph
from egolink_desktop.study import answers, assignments, items, keys, people
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import set_protocol
from egolink_desktop.track2.dialogue.conversation import Conversation
from tests.samples import write


def play(study, subject, task, *, solve=True, outcome="done", customer="scripted"):
    people.add_person(study, subject, "subject")
    attempt = answers.begin(study, assignment(subject, "track2", task, customer))
    record = lambda events: answers.record(study, attempt, events)  # noqa: E731
    conversation = Conversation(items.get_task(study, task), items.get_kit(study), customer, (), record)
    for call in keys.task_keys(study)[task].calls if solve else ():
        conversation.call(call.tool, call.parameters)
    answers.finish(study, attempt, outcome, 60)


def test_the_export_is_paired_by_position_and_evaluates_to_the_studys_scores(egolink, demo, tmp_path):
    with Study.open(demo) as study:
        play(study, "../S1", "retail1/2")
        play(study, "../S1", "retail1/3", solve=False, outcome="skipped")
        play(study, "../S1", "retail1/4", outcome="skipped")
        play(study, "S2", "retail1/1", customer="whole_request")
    egolink("export", demo, "egobench", tmp_path / "out")
    first, second = sorted((tmp_path / "out").glob("*/*"))
    assert (first.name, second.name, second.parent.name) == (
        "retail1_easy.json",
        "retail1_static.json",
        "S2_whole_request",
    )
    assert [e["tool_calls"] and len(e["tool_calls"]) for e in json.loads(first.read_text("utf-8"))] == [
        None,
        1,
        [],
        [],
    ]
    scores = egolink("score", demo, "--json").json
    [own] = [each for each in scores["results"] if each["condition"] == "scripted"]
    again = egolink("evaluate", demo.parent / "demo-files/kit", first.parent, "--json").json
    assert (own["n"], own["score"]) == (3, 1 / 3)
    assert all(own[key] == again[key] for key in ("n", "score", "ci95", "measures", "key_hash"))
    assert "not like for like" in scores["notes"][0]


@pytest.mark.parametrize("leave_out", [False, True])
def test_the_methods_name_the_aids_and_whether_flagged_tasks_were_left_out(demo, leave_out):
    with Study.open(demo) as study:
        set_protocol(study, Protocol(tasks=TaskDesign(leave_out_flagged=leave_out)))
        play(study, "S01", "retail1/2")
        methods = paragraph(findings(study))
    assert "calculator" in methods
    assert ("flagged were left out" in methods) == leave_out


@pytest.fixture
def real_study(egolink, real_kit, tmp_path):
    egolink("import", tmp_path / "s.egolink", real_kit)
    return tmp_path / "s.egolink"


def test_check_finds_the_broken_keys_and_they_can_be_left_out(egolink, shared, real_study, tmp_path):
    broken = json.loads((shared / "egobench/conformance/broken_keys.json").read_text("utf-8"))
    problems = egolink("check", real_study, "--json", code=1).json["problems"]
    flagged = {problem["item"] for problem in problems if not problem["kind"].startswith("media")}
    assert flagged >= {task for tasks in broken.values() for task in tasks}

    def offered(protocol):
        egolink("protocol", real_study, write(tmp_path / "p.toml", protocol))
        with Study.open(real_study) as study:
            return {given.item for given in assignments.queue(study, "S1")}

    official = offered('[tasks]\nsubset = "official"')
    assert len(official) == 100 and {"retail6/23", "order2/28"} <= official and "order2/4" not in official
    assert offered('[tasks]\nsubset = "official"\nleave_out_flagged = true') == official - flagged


def test_scores_are_given_with_and_without_flagged_tasks(egolink, shared, real_kit, real_study):
    run = shared / "egobench/conformance/runs/bent1"
    egolink("import", real_study, run)
    [result] = egolink("score", real_study, "--json").json["results"]
    verdicts = {
        each["id"]: each["success"] for each in egolink("evaluate", real_kit, run, "--json").json["items"]
    }
    with Study.open(real_study) as study:
        kept = verdicts.keys() - items.flagged_tasks(study)
    assert result["n"] == 1044 > len(kept)
    assert result["groups"]["audit"]["unflagged"]["score"] == sum(verdicts[task] for task in kept) / len(kept)
    official = egolink("evaluate", real_kit, run, "--subset", "official", "--json").json
    assert {each["id"] for each in official["items"]} == TASK_SUBSETS["official"]
    assert official["score"] == result["groups"]["subset"]["official"]["score"]
