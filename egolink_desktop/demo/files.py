"""Writes the demo's content in the benchmarks' own formats. Each writer returns the path to import."""

import csv
import json
import pprint
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from egolink_desktop.demo.content import read, scenes
from egolink_desktop.sandbox import DOMAINS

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
    return _write(folder / "questions.jsonl", "".join(json.dumps(record) + "\n" for record in records))


def write_labels(folder: Path) -> Path:
    header = ("Vid", "sub_id", "person", "emotion", "degree", "start_time", "end_time", "reason", "set")
    rows = []
    for scene in scenes():
        clip = PurePosixPath(scene.file)
        rows += [
            (
                clip.parent.name,
                clip.stem,
                character.name,
                f.emotion,
                f.degree,
                f.start,
                f.end,
                f.reason,
                "demo",
            )
            for character in scene.characters
            for f in character.feelings
        ]
    return _write_table(folder / "scripted-labels.csv", header, rows)


def write_simulated_answers(folder: Path) -> Path:
    rows = ((question_id, entry["simulated_answer"]) for question_id, entry in _questions())
    return _write_table(folder / f"{SIMULATED_MODEL}-answers.csv", ("id", "answer"), rows)


def write_kit(folder: Path) -> Path:
    kit = folder / "kit"
    for domain in KIT_DOMAINS:
        content = read(domain)
        tools = [
            {
                "type": "function",
                "function": {
                    "tool_name": tool["name"],
                    "description": tool["description"],
                    "parameters": tool["parameters"],
                },
            }
            for tool in DOMAINS[domain].schemas()
        ]
        _write_json(kit / f"tools/{domain}/{domain}_tools.json", tools)
        database = pprint.pformat(content["database"], sort_dicts=False)
        _write(kit / f"tools/{domain}/{domain}_init.py", f"{content['database_name']} = {database}\n")
        tasks = [
            {
                "task_id": number,
                "image_path": f"{content['scenario']}.mp4",
                "image_description": content["image_description"],
                **{field: task[field] for field in ("Instruction", "analysis", "ground_truth", "value")},
            }
            for number, task in enumerate(content["task"], 1)
        ]
        _write_json(kit / f"scenarios/final/{content['scenario']}.json", tasks)
    return kit


def write_simulated_run(folder: Path) -> Path:
    run = folder / SIMULATED_MODEL
    for domain in KIT_DOMAINS:
        content = read(domain)
        episodes = [_episode(domain, number, task) for number, task in enumerate(content["task"], 1)]
        _write_json(run / f"{content['scenario']}_static.json", episodes)
    return run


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


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def _write_json(path: Path, value: object) -> Path:
    return _write(path, json.dumps(value, indent=2) + "\n")


def _write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path
