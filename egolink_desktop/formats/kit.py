"""This module reads an EgoBench kit: Track 2's scenarios, keys, tool schemas, databases, prompts and clips."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from egolink_desktop.formats.limits import refuse_long
from egolink_desktop.formats.literals import read_literals
from egolink_desktop.formats.text import Reading, json_value, read_bytes, read_json, whole_characters
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import VIDEO_SUFFIXES, Clip
from egolink_desktop.model.errors import Message, UserError, found_at
from egolink_desktop.model.items import Call, Kit, Task, TaskKey
from egolink_desktop.track2.sandbox import DOMAINS

# These are the SHA-256 hashes of the official tools that the sandboxes reproduce, with LF line ends.
_OFFICIAL_TOOLS = {
    "retail": "c0246bf458f26c9bf029e8de5598c92f552887e0275492fc89cefa149dfcaefd",
    "kitchen": "020e7f5ee9e24835deac4c4efcedbf406ba65b16941ff20fe623092026ddbed8",
    "restaurant": "4d77f106a37146a0f2cd8febe2bfcc355a985c0030dd22f527127b62fb70a613",
    "order": "e0088a2eecd9b16962d0ec2a042eeaa86f18d88bec9384c8ad10b635a9be5afb",
}
_SCENARIO = re.compile(r"([A-Za-z_]+)(\d+)")


def is_kit(path: Path) -> bool:
    return (path / "scenarios/final").is_dir() or (path / "scenarios/test_GT").is_dir()


def _other_release(name: str, file: Path) -> UserError:
    return UserError(
        "this is of another release of EgoBench ({sign}), whose rules differ. Only the EgoLink 2026 release, of 1,044 "
        "tasks, can be scored",
        sign=Message("it has {name}", name=name),
    ).at(file)


def refuse_other_release(record: object, file: Path) -> None:
    if isinstance(record, dict) and "scenario_id" in record:
        raise _other_release("scenario_id", file)


def refuse_unknown_scenario(scenario: str, file: Path) -> None:
    """Refuse a scenario of the newer release. Its restaurant6 is this one's order2, and has another menu."""
    if scenario.rstrip("0123456789") not in DOMAINS or scenario == "restaurant6":
        raise _other_release(scenario, file)


def read_kit(path: Path, reading: Reading) -> Bundle:
    """Read a kit. A database is parsed when it is first used, which may raise `UserError` too."""
    bundle = Bundle()
    databases = _Databases(reading)
    clips = _Clips(path.resolve() / "videos")
    schemas: dict[str, list[dict[str, Any]]] = {}
    for domain, number, scenario in _scenarios(path, bundle.warnings):
        tools = path / "tools" / domain
        if domain not in schemas:
            schemas[domain] = _read_schemas(tools / f"{domain}_tools.json", reading)
            _compare_tools(tools / f"{domain}_db.py", domain, reading)
        has_its_own = domain == "retail" or scenario == "restaurant5"
        database = f"{domain}_init_data{number if has_its_own else ''}"
        databases.expect(database, domain, tools / f"{domain}_init.py")
        file, records = _read_scenario(path, scenario, reading)
        for position, record in enumerate(records, 1):
            with found_at(file, Message("task {number}", number=position)):
                clip = clips.find(_text(record, "image_path"))
                scene = str(record.get("image_description") or "")
                task = Task(scenario, position, domain, database, clip, _text(record, "Instruction"), scene)
                if record.get("ground_truth") is not None:
                    bundle.task_keys[task.id] = _key(record)
            bundle.tasks.append(task)
    if not bundle.tasks:
        domains = ", ".join(DOMAINS)
        raise UserError("the kit has no tasks in a known domain ({domains})", domains=domains).at(path)
    bundle.clips = list(clips.found.values())
    bundle.kit = Kit(databases, schemas, _read_prompts(path / "run/prompts.py", reading))
    return bundle


def _scenarios(kit: Path, warnings: list[Message]) -> list[tuple[str, int, str]]:
    """Return the domain, number and name of each scenario, sorted."""
    found = set()
    for folder in ("final", "test_GT"):
        for file in sorted((kit / "scenarios" / folder).glob("[!.]*.json")):
            if match := _SCENARIO.fullmatch(file.stem):
                refuse_unknown_scenario(file.stem, file)
                found.add((match[1], int(match[2]), file.stem))
            else:
                warnings.append(Message("{file} was skipped: it is not named like retail1.json.", file=file))
    return sorted(found)


def _read_scenario(kit: Path, scenario: str, reading: Reading) -> tuple[Path, list[dict[str, Any]]]:
    final, keyed = (kit / "scenarios" / folder / f"{scenario}.json" for folder in ("final", "test_GT"))
    public = _read_objects(final, reading) if final.exists() else []
    if not keyed.exists():
        return final, public
    records = _read_objects(keyed, reading)
    for record, twin in zip(records, public, strict=False):
        record["image_path"] = twin.get("image_path") or record.get("image_path")
    return keyed, records


def _read_objects(file: Path, reading: Reading) -> list[dict[str, Any]]:
    records = read_json(file, reading)
    if not isinstance(records, list):
        raise UserError("it should hold a JSON list").at(file)
    for number, record in enumerate(records, 1):
        refuse_other_release(record, file)
        if not isinstance(record, dict):
            raise UserError("it should be a JSON object").at(file, Message("entry {number}", number=number))
    return records


def _text(record: Mapping[str, Any], field: str) -> str:
    value = record.get(field)
    if not isinstance(value, str) or not value.strip():
        raise UserError("“{field}” is missing, empty or not text", field=field)
    refuse_long(value, field)
    return value


def _key(record: Mapping[str, Any]) -> TaskKey:
    entries = record["ground_truth"]
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UserError("“ground_truth” should be a list of calls")
    calls = []
    for number, entry in enumerate(entries, 1):
        tool, parameters = entry.get("tool_name") or entry.get("name"), entry.get("parameters", {})
        if not isinstance(tool, str) or not isinstance(parameters, dict):
            raise UserError("call {number} of the key needs a tool's name and parameters", number=number)
        calls.append(Call(tool, parameters))
    seen = record.get("value") or []
    names = tuple(map(str, seen if isinstance(seen, list) else [seen]))
    return TaskKey(tuple(calls), str(record.get("analysis") or ""), names)


def _read_schemas(file: Path, reading: Reading) -> list[dict[str, Any]]:
    schemas = []
    for number, entry in enumerate(_read_objects(file, reading), 1):
        tool = entry["function"] if isinstance(entry.get("function"), dict) else entry
        name, parameters = tool.get("tool_name") or tool.get("name"), tool.get("parameters") or {}
        if not isinstance(name, str) or not _is_schema(parameters):
            place = Message("entry {number}", number=number)
            raise UserError("a tool needs a name and a JSON schema of its parameters").at(file, place)
        description = str(tool.get("description", ""))
        schemas.append({"name": name, "description": description, "parameters": parameters})
    return schemas


def _is_schema(schema: Any) -> bool:
    if not isinstance(schema, dict) or not isinstance(properties := schema.get("properties", {}), dict):
        return False
    has_items = "items" in schema
    return all(map(_is_schema, properties.values())) and (not has_items or _is_schema(schema["items"]))


def _compare_tools(file: Path, domain: str, reading: Reading) -> None:
    if file.is_file():
        digest = hashlib.sha256(read_bytes(file).replace(b"\r\n", b"\n")).hexdigest()
        if digest != _OFFICIAL_TOOLS[domain]:
            cause = Message(
                "it differs from the EgoLink 2026 release, so scores may differ from this kit's own."
            )
            reading.qualify(file, cause)


def _read_prompts(file: Path, reading: Reading) -> dict[str, str]:
    literals = read_literals(file, reading) if file.is_file() else {}
    return {name: whole_characters(text) for name, text in literals.items() if isinstance(text, str)}


class _Clips:
    """This finds the tasks' clips by their stems, since `image_path` may be a URL or have another suffix."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = sorted(f for f in folder.rglob("*") if f.suffix.lower() in VIDEO_SUFFIXES)
        self._ids: dict[str, str] = {}
        self.found: dict[str, Clip] = {}

    def find(self, image_path: str) -> str:
        if image_path not in self._ids:
            try:
                local = unquote(urlsplit(image_path).path) if "://" in image_path else image_path
            except ValueError as error:
                raise UserError("“image_path” is neither a file's name nor a URL") from error
            name = PurePosixPath(local.strip().replace("\\", "/"))
            twins = [file for file in self._files if file.stem.casefold() == name.stem.casefold()]
            best = min(twins, key=lambda file: file.name != name.name, default=self._folder / name.name)
            clip_id = self._ids[image_path] = f"egobench/{name.stem}"
            path = best.relative_to(self._folder).as_posix()
            self.found.setdefault(clip_id, Clip(clip_id, clip_id, path, self._folder))
        return self._ids[image_path]


class _Databases(Mapping[str, Mapping[str, Any]]):
    """This holds the tasks' databases. Parsing them is most of a kit's cost, so it waits for first use."""

    def __init__(self, reading: Reading) -> None:
        self._literals = cache(partial(read_literals, reading=reading))
        self._sources: dict[str, tuple[str, Path]] = {}
        self._checked: dict[str, Mapping[str, Any]] = {}

    def expect(self, name: str, domain: str, file: Path) -> None:
        if not file.is_file():
            raise UserError("the file is missing, and the {domain} tasks need it", domain=domain).at(file)
        self._sources[name] = domain, file

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def __getitem__(self, name: str) -> Mapping[str, Any]:
        if name not in self._checked:
            self._checked[name] = self._load(name, *self._sources[name])
        return self._checked[name]

    def _load(self, name: str, domain: str, file: Path) -> Mapping[str, Any]:
        if not isinstance(written := self._literals(file).get(name), dict):
            raise UserError("{name} is missing, or is not a dictionary of plain values", name=name).at(file)
        try:
            # It passes through JSON, so that it is the same here as when it is read back from a study.
            database: dict[str, Any] = json_value(json.dumps(written))
            DOMAINS[domain](database)
        except KeyError as error:
            raise UserError("a record lacks {field}", field=str(error)).at(file, name) from error
        except (AttributeError, TypeError, ValueError) as error:
            cause = UserError("a value is of the wrong kind ({reason})", reason=str(error))
            raise cause.at(file, name) from error
        return database
