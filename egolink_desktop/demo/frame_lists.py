"""Writes the demo's EgoCross example: drawn frames, and a key file that lists them."""

import json
from pathlib import Path

import cv2

from egolink_desktop.demo.content import Prop, Scene, read
from egolink_desktop.demo.film import frames
from egolink_desktop.model.items import LETTERS

_RATE = 0.5


def write_egocross(folder: Path) -> Path:
    records = []
    for number, entry in enumerate(read("egocross")["question"], 1):
        place = f"egocross_testbed/EgoPet/generated/drawn{number}/frames/q1"
        (folder / place).mkdir(parents=True, exist_ok=True)
        props = tuple(Prop(**prop) for prop in entry["props"])
        listed = []
        for position, image in enumerate(
            frames(Scene(place, entry["seconds"], entry["backdrop"], (), props, []), _RATE)
        ):
            file = f"{place}/frame_{position:05}.jpg"
            (folder / file).write_bytes(
                cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR))[1].tobytes()
            )
            listed.append(f"/{file}")
        records.append(
            {
                "id": number,
                "question_id": f"Demo_drawn{number}_q1",
                "dataset": "EgoPet",
                "primary_category": entry["category"],
                "question_type": entry["type"],
                "question_text": entry["question"],
                "options": [
                    f"{letter}: {text}" for letter, text in zip(LETTERS, entry["choices"], strict=False)
                ],
                "correct_option_letter": LETTERS[entry["choices"].index(entry["answer"])],
                "video_path": listed,
            }
        )
    path = folder / "egocross.json"
    path.write_text(json.dumps(records, indent=2) + "\n", "utf-8")
    return path
