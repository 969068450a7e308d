"""This module writes the demo's content in the benchmarks' own formats. Each writer returns the path to import."""

import csv
import json
import pprint
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from egolink_desktop.media.drawing.scripts import read, scripted_feelings
from egolink_desktop.track2.sandbox import DOMAINS

SIMULATED_MODEL = "simulated-model"
# Each has a file of that name in `resources/demo`, and a scene filmed into the kit's videos.
KIT_DOMAINS = ("retail", "kitchen", "restaurant", "order")


def write_questions(folder: Path) -> Path:
    records = (
        {
            "id": question_id,
            **{field: entry[field] for field in ("question", "choices", "answer", "question_type")},
            "path": f"data/{entry['clip']}.mp4",
            "annotation_difficulty": entry["difficulty"],
        }
        for question_id, entry in _questions()
    )
    return write_text(folder / "questions.jsonl", "".join(json.dumps(record) + "\n" for record in records))


def write_labels(folder: Path) -> Path:
    header = ("Vid", "sub_id", "person", "emotion", "degree", "start_time", "end_time", "reason", "set")
    rows = [
        (*scene.clip.split("/"), who.name, emotion, degree, f"{start:g}", f"{end:g}", reason, "demo")
        for scene, who, (emotion, start, end, degree, reason) in scripted_feelings()
    ]
    return _write_table(folder / "scripted-labels.csv", header, rows)


def write_simulated_answers(folder: Path) -> Path:
    rows = ((question_id, entry["simulated_answer"]) for question_id, entry in _questions())
    return _write_table(folder / f"{SIMULATED_MODEL}-answers.csv", ("id", "answer"), rows)


def write_kit(folder: Path) -> Path:
    kit = folder / "kit"
    for domain in KIT_DOMAINS:
        content = read(domain)
        tools = [_kit_tool(schema) for schema in DOMAINS[domain].schemas()]
        write_json(kit / f"tools/{domain}/{domain}_tools.json", tools)
        database = pprint.pformat(content["database"], sort_dicts=False)
        write_text(kit / f"tools/{domain}/{domain}_init.py", f"{content['database_name']} = {database}\n")
        tasks = [
            {
                "task_id": number,
                "image_path": f"{content['scenario']}.mp4",
                "image_description": content["image_description"],
                **{field: task[field] for field in ("Instruction", "analysis", "ground_truth", "value")},
            }
            for number, task in enumerate(content["task"], 1)
        ]
        write_json(kit / f"scenarios/final/{content['scenario']}.json", tasks)
    return kit


def write_simulated_run(folder: Path) -> Path:
    run = folder / SIMULATED_MODEL
    for domain in KIT_DOMAINS:
        content = read(domain)
        episodes = [_episode(domain, number, task) for number, task in enumerate(content["task"], 1)]
        write_json(run / f"{content['scenario']}_static.json", episodes)
    return run


def _kit_tool(schema: Mapping[str, Any]) -> dict[str, Any]:
    about = {field: schema[field] for field in ("description", "parameters")}
    return {"type": "function", "function": {"tool_name": schema["name"], **about}}


def _episode(domain: str, number: int, task: dict[str, Any]) -> dict[str, Any]:
    sandbox = DOMAINS[domain](read(domain)["database"])
    slip = task.get("simulated_slip", {})
    calls, results = [], []
    for right in task["ground_truth"]:
        parameters = {name: slip.get(name, value) for name, value in right["parameters"].items()}
        call = {"tool_name": right["tool_name"], "parameters": parameters}
        calls.append(call)
        result = sandbox.call(right["tool_name"], parameters)
        results.append({"role": "tool", **call, "content": json.dumps(result)})
    return {
        "task_id": number,
        "dialogue": [
            {"role": "user", "turn": 0, "content": task["Instruction"]},
            {"role": "agent", "turn": 0, "content": "That is done. (A simulated reply: no model was run.)"},
        ],
        "tool_calls": [{"turn": 0, "calls": calls, "results": results}],
        "rounds_count": 1,
        "tool_calls_count": len(calls),
    }


def _questions() -> list[tuple[str, dict[str, Any]]]:
    return [(f"Demo_{number}", entry) for number, entry in enumerate(read("questions")["question"], 1)]


def write_text(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def write_json(path: Path, value: object) -> Path:
    return write_text(path, json.dumps(value, indent=2) + "\n")


def _write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path
