"""This module writes the demo's EgoCross example: drawn frames, and a key file that lists them."""

from pathlib import Path

import cv2

from egolink_desktop.demo.files import write_json
from egolink_desktop.media.drawing.film import frames
from egolink_desktop.media.drawing.scripts import Scene, read
from egolink_desktop.model.items import LETTERS

_RATE = 0.5


def write_egocross(folder: Path) -> Path:
    records = []
    for number, entry in enumerate(read("egocross")["question"], 1):
        place = f"egocross_testbed/EgoPet/generated/drawn{number}/frames/q1"
        (folder / place).mkdir(parents=True, exist_ok=True)
        listed = []
        for position, image in enumerate(frames(Scene(file=place, **entry), _RATE)):
            file = f"{place}/frame_{position:05}.jpg"
            _, jpeg = cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR))
            (folder / file).write_bytes(jpeg.tobytes())
            listed.append(f"/{file}")
        records.append(
            {
                "id": number,
                "question_id": f"Demo_drawn{number}_q1",
                "dataset": "EgoPet",
                "primary_category": entry["category"],
                "question_type": entry["type"],
                "question_text": entry["question"],
                "options": [f"{LETTERS[at]}: {text}" for at, text in enumerate(entry["choices"])],
                "correct_option_letter": LETTERS[entry["choices"].index(entry["answer"])],
                "video_path": listed,
            }
        )
    return write_json(folder / "egocross.json", records)
