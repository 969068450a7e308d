"""One small, sound file for each reader."""

import io
import json

import openpyxl

from tests.samples import E3_HEADER, question

SEGMENTS = [
    [1, 0, "Ann", "happy", 2, 1.5, 62.5, "a gift, at last", "test"],
    [2, 0, "I", "sad", 1, 3, 4.25, "下雨", "val"],
]
EGOCROSS = [
    {
        "id": number,
        "question_id": f"x{number}",
        "dataset": "ENIGMA",
        "primary_category": "Counting",
        "question_type": "object counting",
        "question_text": f"How many in box {number}?",
        "options": ["A: one", "B: two", "C: three"],
        "correct_option_letter": "B",
        "video_path": [f"/egocross_testbed/ENIGMA/generated/{number}/frames/q/{n}.jpg" for n in (0, 1)],
    }
    for number in (1, 2)
]
RECORDS = {
    "questions.json": [question(1), question(2)],
    "segments.json": [
        dict(zip(E3_HEADER.split(","), row, strict=True)) | {"annotator": "A1"} for row in SEGMENTS
    ],
    "nested.json": [
        {
            "video_path": "E3/1/0.mp4",
            "sentiment": 2,
            "emotions": [{"person": "Ann", "emotion": "happy", "time": [1, 2]}],
        }
    ],
    "clips.json": [{"Vid": 1, "sub_id": 0, "sentiment": -2, "set": "test", "status": "done", "length": 9.5}],
    "responses.json": [{"subject": "S1", "id": f"q{n}", "answer": "A", "condition": "muted"} for n in (1, 2)],
    "egocross.json": EGOCROSS,
    "support.json": [
        {
            "messages": [
                {"role": "user", "content": "<image>Which tool?\nA) hook\nB) clip"},
                {"role": "assistant", "content": "B"},
            ],
            "images": ["f/EgoSurgery/1/0.jpg"],
        }
    ],
    "submission.json": [
        {"id": n, "question_id": f"x{n}", "dataset": "ENIGMA", "answer": "B"} for n in (1, 2)
    ],
}
_ELAN = """<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT>
<HEADER TIME_UNITS="milliseconds"><MEDIA_DESCRIPTOR MEDIA_URL="file:///E3/1/0.mp4" TIME_ORIGIN="0"/></HEADER>
<TIME_ORDER>
<TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="1500"/><TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="2500"/>
</TIME_ORDER>
<TIER TIER_ID="Ann" ANNOTATOR="A1"><ANNOTATION>
<ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2">
<ANNOTATION_VALUE>happy</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="reason"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a2" ANNOTATION_REF="a1">
<ANNOTATION_VALUE>礼物</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="speech"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a3" ANNOTATION_REF="a1">
<ANNOTATION_VALUE>Thank you</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
</ANNOTATION_DOCUMENT>
"""
TEXTS = {
    "questions.jsonl": "".join(json.dumps(each) + "\n" for each in RECORDS["questions.json"]),
    "data2.csv": f'{E3_HEADER}\n1,0,Ann,happy,2,1.5,62.5,"a gift, at last",test\n2,0,I,sad,1,3,4.25,下雨,val\n',
    "data1.csv": "Vid,sub_id,sentiment,set\n1,0,-2,test\n2,0,3,val\n3,1,0,train\n",
    "responses.csv": "subject,id,answer\nS1,q1,A\nS1,q2,green\nS2,q1,\n",
    "run.csv": "id,answer\nq1,A\nq2,green\n",
    "talk.vtt": "WEBVTT\n\n1\n00:01.000 --> 00:02.500\n<i>Hello</i> &amp; 你好\n\n00:03.000 --> 00:04.000\nBye\n",
    "labels.eaf": _ELAN,
    "protocol.toml": '[design]\nsubjects = 4\nseed = 7\n\n[questions]\nconditions = ["muted"]\nids = ["q1"]\n'
    'time_limit = 30.5\n\n[sitting]\nconsent = "同意?"\n\n[[sitting.questionnaire]]\ntext = "Age"\n',
}


def workbook(rows=(), **cells):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (E3_HEADER.split(","), *(rows or SEGMENTS)):
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(out)
    return out.getvalue()


def sample_bytes(name):
    if name.endswith(".xlsx"):
        return workbook()
    return (TEXTS.get(name) or json.dumps(RECORDS[name], indent=1)).encode()
