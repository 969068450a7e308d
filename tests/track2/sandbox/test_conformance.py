"""Agreement with what the official tools and evaluator were recorded doing."""

import json
from dataclasses import asdict

import pytest

from egolink_desktop.formats.episodes import read_run
from egolink_desktop.formats.text import Reading
from egolink_desktop.metrics.tasks import _initial, _replay, _without_extras, judge_episode
from egolink_desktop.model.events import ToolCall
from egolink_desktop.track2.sandbox import DOMAINS
from tests.track2.sandbox.digest import digest


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def comparable(result):
    return {"error": True} if "error" in result else {k: v for k, v in result.items() if k != "message"}


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_trace_agrees_in_result_and_state(shared, real_bundle, domain):
    databases = {task.scenario: task.database for task in real_bundle.tasks}
    traces = [t for f in (shared / "egobench/conformance/traces").glob(f"{domain}*") for t in lines(f)]
    assert traces
    for trace in traces:
        sandbox = DOMAINS[domain](real_bundle.kit.databases[databases[trace["scenario"]]])
        for step in trace["steps"]:
            assert comparable(sandbox.call(step["tool_name"], step["parameters"])) == step["result"], step
            assert digest(sandbox)[:16] == step["state"], step


@pytest.mark.parametrize("run", ["bent1", "bent2", "bent3", "Qwen3.5-397B-A17B"])
def test_every_verdict_agrees(shared, real_kit, real_bundle, run):
    records = shared / "egobench/conformance"
    folder = records / "runs" / run if run.startswith("bent") else real_kit / "results" / run
    episodes = {episode.task: episode for episode in read_run(folder, Reading())}
    expected = {record["id"]: record for record in lines(records / f"expected/{run}.jsonl")}
    assert episodes.keys() == expected.keys()
    tasks = [task for task in real_bundle.tasks if task.id in expected]
    assert len(tasks) == len(expected)
    for task in tasks:
        database, key = real_bundle.kit.databases[task.database], real_bundle.task_keys[task.id]
        verdict = asdict(judge_episode(task.domain, database, key.calls, episodes[task.id].calls))
        assert verdict == {name: expected[task.id][name] for name in verdict}, expected[task.id]
        initial = _initial(task.domain, database)
        for name, calls in (("expected_state", key.calls), ("state", episodes[task.id].calls)):
            final = _replay([_without_extras(call, initial) for call in calls], initial)
            assert digest(final)[:16] == expected[task.id][name], expected[task.id]


def test_a_real_models_calls_give_the_results_that_it_was_shown(real_kit, real_bundle):
    for episode in read_run(real_kit / "results/Qwen3.5-397B-A17B", Reading()):
        sandbox = DOMAINS["retail"](real_bundle.kit.databases["retail_init_data1"])
        for call in (event for event in episode.events if isinstance(event, ToolCall)):
            assert comparable(sandbox.call(call.tool, call.parameters)) == comparable(call.result), call
