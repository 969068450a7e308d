"""Every reader, through the real commands: a result or a message, and after a message an unchanged study.

DAMAGE_ROUNDS=500 tries many more files.
"""

import ast
import copy
import io
import json
import os
import random
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from egolink_desktop.cli import main
from egolink_desktop.demo.files import write_kit, write_simulated_run
from tests.people.test_packs import answer, mark
from tests.sample_files import RECORDS, TEXTS, sample_bytes

ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "4"))
ODD_TEXT = [
    "",
    " ",
    "\ud83d",
    "a\0b",
    "\uffff",
    "../../x",
    "C:\\x",
    "/",
    ".",
    "9" * 5000,
    "长" * 300,
    "²",
    "{x}",
    "nan",
]
ODD_NUMBERS = [float("nan"), float("inf"), 1e308, 10**30, 10**400, -1, 0, 0.5, True]
ODD_VALUES = [*ODD_TEXT, *ODD_NUMBERS, None, [], {}, [[]], [None, None], ["a", "b"], [{}], {"a": [1]}]
ODD_WORDS = [
    *(text.encode(errors="surrogatepass") for text in ODD_TEXT),
    b"-1",
    b"1e999",
    b"9" * 25,
    b"[]",
    b'"',
]
KIT_FILES = [
    "scenarios/final/retail*.json",
    "scenarios/final/order*.json",
    "tools/retail/*_tools.json",
    *(f"tools/{domain}/*_init.py" for domain in ("retail", "kitchen", "restaurant", "order")),
]


def with_damaged_bytes(data, rng):
    start = rng.randrange(len(data))
    word = rng.choice(list(re.finditer(rb"[\w.]+", data)))
    return rng.choice(
        [
            data[:start],
            data[:start] + rng.randbytes(2) + data[start + 2 :],
            data[:start] + data[rng.randrange(len(data)) :],
            *[data[: word.start()] + rng.choice(ODD_WORDS) + data[word.end() :]] * 4,
        ]
    )


def places_in(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def with_an_odd_value(value, rng):
    value = copy.deepcopy(value)
    parent, key = rng.choice(list(places_in(value)))
    if rng.random() < 0.1:
        del parent[key]
    else:
        parent[key] = rng.choice(ODD_VALUES)
    return value


def damaged(name, data, rng):
    if rng.random() < 0.25:
        return with_damaged_bytes(data, rng)
    if name.endswith(".json"):
        return json.dumps(with_an_odd_value(json.loads(data), rng)).encode()
    if name.endswith(".py"):
        variable, _, literal = data.decode().partition(" = ")
        return f"{variable} = {with_an_odd_value(ast.literal_eval(literal), rng)!a}".encode()
    if name.endswith(".xlsx"):
        out, hit = io.BytesIO(), rng.choice(["sheet1.xml", "sheet1.xml", "workbook.xml", "styles.xml"])
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
            for part in old.namelist():
                new.writestr(part, with_damaged_bytes(old.read(part), rng) if hit in part else old.read(part))
        return out.getvalue()
    return with_damaged_bytes(data, rng)


def succeeds(*arguments):
    """1 is `check` listing problems, and 2 a message for the user."""
    status = main([str(argument) for argument in arguments])
    assert status in (0, 1, 2), arguments
    return status != 2


def contents(study):
    with closing(sqlite3.connect(study)) as connection:
        return list(connection.iterdump())


def try_on_a_copy(base, folder, command, *files, exports=()):
    study = shutil.copyfile(base, folder / "copy.egolink")
    if not succeeds(command, study, *files):
        assert contents(study) == contents(base)
        return False
    for reader in ("score", "check"):
        succeeds(reader, study)
    for kind, out in exports:
        succeeds("export", study, kind, folder / "out" / out)
    return True


def rounds(name):
    return (random.Random(f"{name} {number}") for number in range(ROUNDS))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A folder of undamaged files, with studies that are empty of questions, have some, or have a kit."""
    folder = tmp_path_factory.mktemp("sound")
    for name in (*RECORDS, *TEXTS, "data2.xlsx"):
        (folder / name).write_bytes(sample_bytes(name))
    write_simulated_run(folder)
    assert succeeds("import", folder / "plain.egolink", folder / "data1.csv")
    assert succeeds("import", folder / "asked.egolink", folder / "questions.json", folder / "egocross.json")
    assert succeeds("import", folder / "kit.egolink", write_kit(folder))
    return folder


def try_file(sound, folder, name, data):
    (file := folder / name).write_bytes(data)
    if name.endswith(".toml"):
        if taken := try_on_a_copy(sound / "asked.egolink", folder, "protocol", file):
            succeeds("protocol", folder / "copy.egolink")
            succeeds("assign", folder / "copy.egolink")
        return taken
    if name.startswith(("responses", "run", "submission")):
        succeeds("evaluate", sound / ("egocross.json" if "sub" in name else "questions.json"), file)
        model = ["--model", "m"] if name == "run.csv" else []
        exports = [("responses", "r.xlsx"), ("scores", "s.tex"), ("egocross", "x")]
        return try_on_a_copy(sound / "asked.egolink", folder, "import", file, *model, exports=exports)
    if name.startswith(("questions", "egocross")):
        run = sound / ("run.csv" if "questions" in name else "submission.json")
        succeeds("evaluate", file, run)
        return try_on_a_copy(sound / "plain.egolink", folder, "import", file, run, "--model", "m")
    succeeds("evaluate", sound / "data2.csv", file)
    exports = [("e3", "e.csv"), ("e3", "e.xlsx"), ("elan", "elan")]
    return try_on_a_copy(sound / "plain.egolink", folder, "import", file, exports=exports)


def try_kit(sound, folder, kit):
    run = sound / "simulated-model"
    succeeds("evaluate", kit, run)
    try_on_a_copy(sound / "plain.egolink", folder, "import", kit, run)


def try_run(sound, folder, file):
    succeeds("evaluate", sound / "kit", file)
    try_on_a_copy(sound / "kit.egolink", folder, "import", file, exports=[("scores", "s.json")])


@pytest.mark.parametrize("name", [*RECORDS, *TEXTS, "data2.xlsx"])
def test_a_damaged_file(sound, tmp_path, name):
    data = sample_bytes(name)
    assert try_file(sound, tmp_path, name, data)
    for rng in rounds(name):
        try_file(sound, tmp_path, name, damaged(name, data, rng))


@pytest.mark.parametrize("pattern", KIT_FILES)
def test_a_damaged_kit(sound, tmp_path, pattern):
    kit = shutil.copytree(sound / "kit", tmp_path / "kit")
    (file,) = kit.glob(pattern)
    data = file.read_bytes()
    for rng in rounds(pattern):
        file.write_bytes(damaged(file.name, data, rng))
        try_kit(sound, tmp_path, kit)


@pytest.mark.parametrize("domain", ["retail", "kitchen", "restaurant", "order"])
def test_a_damaged_run(sound, tmp_path, domain):
    (original,) = sound.glob(f"simulated-model/{domain}*")
    for rng in rounds(domain):
        (file := tmp_path / original.name).write_bytes(damaged(file.name, original.read_bytes(), rng))
        try_run(sound, tmp_path, file)


@pytest.fixture
def pack(demo, tmp_path):
    assert succeeds("assign", demo, "--subjects", 6, "--raters", 1)
    assert succeeds("pack", demo, tmp_path / "pack", "--for", "S01", "A01", "--no-media")
    answer(path := tmp_path / "pack" / demo.name, "S01")
    mark(path, "A01", "why")
    shutil.rmtree(demo.parent / "demo-files")
    return path


def test_a_damaged_pack(demo, pack, tmp_path):
    data = pack.read_bytes()
    for rng in rounds("pack"):
        start = rng.choice([at for at, byte in enumerate(data) if byte])
        pack.write_bytes(data[:start] + rng.randbytes(2) + data[start + 2 :] * (rng.random() < 0.9))
        try_on_a_copy(demo, tmp_path, "merge", pack, exports=[("events", "e.csv"), ("e3", "l.csv")])
