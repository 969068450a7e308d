"""Small made-up files in the outside formats."""

import csv
import json

CHOICES = ["red", "green", "blue", "grey"]
E3_HEADER = "Vid,sub_id,person,emotion,degree,start_time,end_time,reason,set"


def question(number, **changes):
    """Question `number` is on a video of its own, and its answer is A."""
    return {
        "id": f"q{number}",
        "question": f"What colour is thing {number}?",
        "choices": CHOICES,
        "answer": "red",
        "question_type": "emotional_perception" if number % 2 else "advanced_social_causal_reasoning",
        "path": f"data/{number}/0.mp4",
        "annotation_difficulty": "Easy",
    } | changes


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def write_questions(path, questions):
    return write(path, "".join(json.dumps(each) + "\n" for each in questions))


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
