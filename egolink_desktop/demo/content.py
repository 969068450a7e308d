"""The demo's scripts, as kept in `resources/demo`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from egolink_desktop.model.resources import RESOURCES

CONTENT = RESOURCES / "demo"


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / f"{name}.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Feeling:
    emotion: str
    start: float
    end: float
    degree: int
    reason: str


@dataclass(frozen=True)
class Character:
    name: str
    x: float
    skin: str
    hair: str
    hairstyle: str
    shirt: str
    pitch: float
    feelings: tuple[Feeling, ...]
    glasses: bool = False


@dataclass(frozen=True)
class Prop:
    """Drawings that move together along `path`, whose rows are time, x, y, degrees and scale."""

    draw: list[str]
    path: list[list[float]]
    start: float = 0
    end: float = float("inf")


@dataclass(frozen=True)
class Scene:
    file: str
    seconds: float
    backdrop: str
    characters: tuple[Character, ...]
    props: tuple[Prop, ...]
    effects: list[tuple[float, str]]


def scenes() -> list[Scene]:
    return [
        Scene(
            scene["file"],
            scene["seconds"],
            scene["backdrop"],
            tuple(_character(entry) for entry in scene.get("character", [])),
            tuple(Prop(**entry) for entry in scene["props"]),
            scene["effects"],
        )
        for scene in read("scenes")["scene"]
    ]


def _character(entry: dict[str, Any]) -> Character:
    feelings = tuple(Feeling(*row) for row in entry["feelings"])
    return Character(**{**entry, "feelings": feelings})
