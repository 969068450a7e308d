"""Characters whose faces follow their scripted feelings."""

import math
from dataclasses import dataclass

import numpy as np

from egolink_desktop.media.drawing.pen import Pen, bend, mix
from egolink_desktop.media.drawing.scripts import Character, read

_INK = "#33262b"
_SHADE = "#9c4f2e"
_CHANGE_SECONDS = 0.14


@dataclass(frozen=True)
class Expression:
    """A face's departure from neutral, in pixels and degrees; `flush` and `blush` run from 0 to 1."""

    inner_brow: float = 0
    outer_brow: float = 0
    cocked_brow: float = 0
    wide_eyes: float = 0
    lids: float = 0
    gaze_x: float = 0
    gaze_y: float = 0
    smile: float = 0
    jaw: float = 0
    wide_mouth: float = 0
    smirk: float = 0
    tilt: float = 0
    tremble: float = 0
    flush: float = 0
    blush: float = 0


def showing(character: Character, time: float) -> tuple[str, float]:
    """Return the emotion on the face and how fully it shows, which is not at all outside its segment."""
    for feeling in character.feelings:
        if feeling.start <= time < feeling.end:
            return feeling.emotion, min(1, (time - feeling.start + 0.04) / _CHANGE_SECONDS)
    return "neutral", 0


def draw_character(pen: Pen, character: Character, time: float) -> None:
    emotion, strength = showing(character, time)
    style = read("emotions")[emotion]
    face = Expression(**{name: value * strength for name, value in style["face"].items()})
    skin = mix(character.skin, style.get("colour", character.skin), face.flush)

    breath = 2.5 * math.sin(2.2 * time + character.x)
    body = pen.at(character.x + face.tremble * math.sin(37 * time), 205 + breath, 1.12)
    head = body.at(0, 0, degrees=face.tilt + 1.5 * math.sin(1.3 * time + character.x))
    head.use(f"{character.hairstyle}_behind", tint=character.hair)
    body.box(character.shirt, -104, 108, 208, 330, 62)
    for side in (-1, 1):
        body.line(mix(character.shirt, _INK, 0.2), 3, side * 66, 185, side * 68, 340)
    body.oval(mix(character.shirt, "#ffffff", 0.45), 0, 114, 38, 26)
    body.box(mix(character.skin, _SHADE, 0.2), -25, 60, 50, 70, 24)
    for side in (-1, 1):
        head.oval(mix(skin, _SHADE, 0.12), side * 83, 8, 14, 19)
    head.oval(skin, 0, 0, 84, 93)
    head.use(f"{character.hairstyle}_fringe", tint=character.hair)
    blinking = emotion == "neutral" and (time + character.x / 300) % 2.9 < 0.1
    for side in (-1, 1):
        head.oval(mix(skin, "#f2506e", 0.15 + 0.6 * face.blush), side * 52, 31, 16 + 6 * face.blush, 12)
        _draw_eye(head.at(side * 33, -4), side, face, skin, blinking)
    head.curve(mix(skin, _INK, 0.35), 2, -7, 21, 0, 30, 7, 21)
    _draw_mouth(head.at(0, 50), face, style.get("teeth", False))
    if character.glasses:
        head.use("glasses")
    if strength == 1:
        head.use(f"sign_{emotion}", 0, 1.5 * math.sin(9 * time))


def _draw_eye(pen: Pen, side: int, face: Expression, skin: str, blinking: bool) -> None:
    height = 14 + face.wide_eyes
    if blinking or face.lids >= 1:
        pen.curve(_INK, 3, -14, 3, 0, 6 if blinking else -16, 14, 3)
    else:
        pen.oval("#ffffff", 0, 0, 16 + face.wide_eyes / 3, height)
        pen.oval(_INK, face.gaze_x, face.gaze_y, 10.5 - face.wide_eyes / 2)
        pen.oval("#ffffff", face.gaze_x + 2.5, face.gaze_y - 3, 2)
        if face.lids:
            edge = height * (2 * face.lids - 1)
            slant = side * (face.inner_brow - face.outer_brow) / 5
            pen.polygon(skin, -18, -height - 3, 18, -height - 3, 18, edge + slant, -18, edge - slant)
            pen.line(_INK, 2, -16, edge - slant, 16, edge + slant)
    level = -28 - (face.cocked_brow if side == 1 else 0)
    inner, outer = level - face.inner_brow, level - face.outer_brow
    pen.curve(_INK, 4, -side * 16, inner, 0, (inner + outer) / 2 - 5, side * 18, outer)


def _draw_mouth(pen: Pen, face: Expression, teeth: bool) -> None:
    half = 19 + face.wide_mouth
    left = complex(-half + face.smirk / 2, -face.smile / 2 + face.smirk / 4)
    right = complex(half + face.smirk / 2, -face.smile / 2 - face.smirk)
    upper = bend(left, 1j * (face.smile - face.jaw), right)
    lower = bend(right, 1j * (face.smile + face.jaw), left)
    if face.jaw and not face.smile:
        pen.oval("#6b2233", 0, 6, half, face.jaw)
        pen.oval("#ee7f8a", 0, 6 + face.jaw * 0.55, half * 0.6, face.jaw * 0.35)
        return
    outline = np.concatenate([upper, lower])
    if face.jaw:
        pen.fill("#6b2233", outline)
    if teeth:
        pen.fill("#ffffff", np.concatenate([upper, bend(right, 1j * (face.smile - face.jaw + 18), left)]))
    pen.stroke("#6b2233", 3, outline)
