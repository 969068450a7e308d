import json

import pytest

from egolink_desktop.formats.episodes import is_run, read_run
from egolink_desktop.formats.kit import is_kit, read_kit
from egolink_desktop.formats.text import Reading
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import Call
from tests.shop import KIT, SHOP

RECORD = {"Instruction": "Buy tea.", "image_path": "https://example.org/a/tea%20shelf.MOV?v=1"}
CALL = {"tool_name": "clear_cart", "parameters": {"user_id": "ann"}}
SCENARIO, INIT = "scenarios/final/retail1.json", "tools/retail/retail_init.py"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8-sig")
    return path


@pytest.fixture
def kit(tmp_path):
    write(tmp_path / SCENARIO, [RECORD])
    write(tmp_path / "tools/retail/retail_tools.json", KIT.schemas["retail"])
    write(tmp_path / INIT, f"raise SystemExit\nother = exit()\nretail_init_data1 = {SHOP!r}")
    return tmp_path


def test_the_real_kit_is_read_whole(real_kit, real_bundle):
    assert is_kit(real_kit) and not is_run(real_kit)
    assert len(real_bundle.tasks) == len(real_bundle.task_keys) == 1044
    assert sum(map(len, real_bundle.kit.schemas.values())) == 103
    assert len(dict(real_bundle.kit.databases)) == 14
    assert [c.id for c in real_bundle.clips if (c.root / c.path).exists()] == ["egobench/restaurant5"]
    assert real_bundle.warnings == []


def test_python_files_are_read_but_not_run(kit):
    write(kit / "run/prompts.py", 'import nonesuch\nACT = """Be {who} \\d"""\nCOUNT = 3')
    bundle = read_kit(kit, Reading())
    assert dict(bundle.kit.databases) == {"retail_init_data1": SHOP}
    assert bundle.kit.prompts == {"ACT": "Be {who} \\d"}
    assert bundle.task_keys == {}


def test_keyed_tasks_replace_public_ones_but_keep_their_clip(kit):
    keyed = {"Instruction": "Empty it.", "image_path": "other.mp4", "ground_truth": [CALL]}
    write(kit / "scenarios/test_GT/retail1.json", [keyed])
    assert read_kit(kit, Reading()).clips[0].path == "tea shelf.MOV"
    write(kit / "videos/tea shelf.mp4", "")
    bundle = read_kit(kit, Reading())
    assert [(t.id, t.instruction, t.clip) for t in bundle.tasks] == [
        ("retail1/1", "Empty it.", "egobench/tea shelf")
    ]
    assert bundle.clips[0].path == "tea shelf.mp4"
    assert bundle.task_keys["retail1/1"].calls == (Call("clear_cart", {"user_id": "ann"}),)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (SCENARIO, [RECORD, {"image_path": "a.mp4"}], "retail1.json, task 2: “Instruction”"),
        (SCENARIO, [RECORD | {"ground_truth": [{}]}], "task 1: call 1 of the key"),
        (SCENARIO, {}, "retail1.json: it should hold a JSON list"),
        ("tools/retail/retail_tools.json", [{}], "retail_tools.json, entry 1: a tool needs"),
        (INIT, "\nx = {", "retail_init.py, line 2: this is not valid Python"),
        (INIT, "retail_init_data1 = load()", "retail_init_data1 is missing"),
        (INIT, "retail_init_data1 = {'products': [{}]}", "retail_init_data1: a record lacks 'name'"),
    ],
)
def test_a_broken_kit_names_file_place_and_cause(kit, file, content, message):
    write(kit / file, content)
    with pytest.raises(UserError, match=message):
        dict(read_kit(kit, Reading()).kit.databases)


def test_episodes_pair_by_position_and_interleave(tmp_path):
    episode = {
        "task_id": 9,
        "dialogue": [
            {"role": "user", "turn": 0, "content": "Hi"},
            {"role": "agent", "turn": 0, "content": "Done"},
        ],
        "tool_calls": [
            {"turn": 0, "calls": ["junk", CALL], "results": [{}, {"content": '{"status": "success"}'}]},
            {"call": {"name": "get_cart", "parameters": None}},
            None,
        ],
    }
    file = write(tmp_path / "retail1_hard.json", [{"tool_calls": None}, episode, {"tool_calls": []}])
    assert is_run(file) and is_run(tmp_path)
    second, third = read_run(tmp_path, Reading())
    assert (second.task, second.condition, second.turns, third.task) == ("retail1/2", "hard", 1, "retail1/3")
    assert [event.kind for event in second.events] == ["customer", "call", "call", "agent"]
    assert second.events[1].result == {"status": "success"}
    assert second.calls == (Call("clear_cart", {"user_id": "ann"}), Call("get_cart", {}))


@pytest.mark.parametrize(
    ("name", "message"),
    [("mine.json", "must be named"), ("retail1_easy.json", "episode 2: an episode needs")],
)
def test_a_broken_run_names_its_cause(tmp_path, name, message):
    file = write(tmp_path / name, [{"dialogue": [], "tool_calls": []}, {"tool_calls": 3}])
    assert is_run(file)
    with pytest.raises(UserError, match=message):
        read_run(file, Reading())
