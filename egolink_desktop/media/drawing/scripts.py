"""The demo's scripts, as kept in `resources/demo`."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from egolink_desktop.model.resources import RESOURCES

CONTENT = RESOURCES / "demo"


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / f"{name}.toml").read_text("utf-8"))


class Feeling(NamedTuple):
    emotion: str
    start: float
    end: float
    degree: int
    reason: str


class Character(BaseModel):
    name: str
    x: float
    skin: str
    hair: str
    hairstyle: str
    shirt: str
    pitch: float
    feelings: tuple[Feeling, ...]
    glasses: bool = False


class Prop(BaseModel):
    """Drawings that move together along `path`, whose rows are time, x, y, degrees and scale."""

    draw: list[str]
    path: list[list[float]]
    start: float = 0
    end: float = float("inf")


class Scene(BaseModel):
    file: str
    seconds: float
    backdrop: str
    characters: tuple[Character, ...] = Field(default=(), alias="character")
    props: tuple[Prop, ...]
    effects: tuple[tuple[float, str], ...] = ()

    @property
    def clip(self) -> str:
        return self.file.removeprefix("data/").removesuffix(".mp4")


def scenes() -> list[Scene]:
    return [Scene(**scene) for scene in read("scenes")["scene"]]


def scripted_feelings() -> list[tuple[Scene, Character, Feeling]]:
    return [
        (scene, who, feeling) for scene in scenes() for who in scene.characters for feeling in who.feelings
    ]
