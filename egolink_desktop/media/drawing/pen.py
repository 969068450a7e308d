"""Smooth shapes on an RGB image. A point is a complex number, so moving and turning are arithmetic."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from egolink_desktop.media.drawing.scripts import read

Image = NDArray[np.uint8]
Points = NDArray[Any]

_SUBPIXEL_BITS = 4
_CIRCLE = np.exp(np.linspace(0, 2j * np.pi, 40, endpoint=False))
_CORNERS = np.exp(0.5j * np.pi * (np.arange(4)[:, None] + np.linspace(0, 1, 6)))
_ALONG = np.linspace(0, 1, 11)


@cache
def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def mix(colour: str, other: str, share: float) -> str:
    mixed = (round(a + (b - a) * share) for a, b in zip(_rgb(colour), _rgb(other), strict=True))
    return "#" + bytes(mixed).hex()


def bend(start: complex, towards: complex, end: complex) -> Points:
    """Return points along a quadratic Bézier curve."""
    points: Points = (1 - _ALONG) ** 2 * start + 2 * _ALONG * (1 - _ALONG) * towards + _ALONG**2 * end
    return points


def _points(coordinates: tuple[float, ...]) -> Points:
    return np.array(coordinates, dtype=float).view(complex)


@dataclass(frozen=True)
class Pen:
    """A pen with its own frame of reference. The colour "tint" stands for the one given to `use`."""

    image: Image
    origin: complex = 0
    unit: complex = 1
    tint: str = "#000000"

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> "Pen":
        unit = self.unit * cmath.rect(scale, math.radians(degrees))
        return Pen(self.image, self.origin + self.unit * complex(x, y), unit, self.tint)

    def use(self, drawing: str, x: float = 0, y: float = 0, scale: float = 1, tint: str = "tint") -> None:
        """Draw an entry of `drawings.toml`, whose rows name a method of this class and its arguments."""
        pen = replace(self.at(x, y, scale), tint=self.tint if tint == "tint" else tint)
        for shape, *arguments in read("drawings")[drawing]:
            getattr(pen, shape)(*arguments)

    def fill(self, colour: str, points: Points) -> None:
        cv2.fillPoly(self.image, [self._pixels(points)], self._ink(colour), cv2.LINE_AA, _SUBPIXEL_BITS)

    def stroke(self, colour: str, width: float, points: Points) -> None:
        thickness = max(1, round(width * abs(self.unit)))
        pixels = [self._pixels(points)]
        cv2.polylines(self.image, pixels, False, self._ink(colour), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def polygon(self, colour: str, *coordinates: float) -> None:
        self.fill(colour, _points(coordinates))

    def line(self, colour: str, width: float, *coordinates: float) -> None:
        self.stroke(colour, width, _points(coordinates))

    def curve(self, colour: str, width: float, *coordinates: float) -> None:
        self.stroke(colour, width, bend(*_points(coordinates)))

    def oval(self, colour: str, x: float, y: float, across: float, down: float | None = None) -> None:
        self.fill(colour, complex(x, y) + _CIRCLE.real * across + 1j * _CIRCLE.imag * (down or across))

    def ring(self, colour: str, width: float, x: float, y: float, radius: float) -> None:
        self.stroke(colour, width, complex(x, y) + np.append(_CIRCLE, 1) * radius)

    def box(self, colour: str, x: float, y: float, width: float, height: float, radius: float = 0) -> None:
        left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
        centres = _points((right, bottom, left, bottom, left, top, right, top))
        self.fill(colour, (centres[:, None] + _CORNERS * radius).ravel())

    def text(self, colour: str, words: str, x: float, y: float, height: float) -> None:
        """Write upright text, centred on x and standing on y."""
        font = cv2.FONT_HERSHEY_DUPLEX
        size = cv2.getFontScaleFromHeight(font, round(height * abs(self.unit)))
        (width, _), _ = cv2.getTextSize(words, font, size, 1)
        corner = self.origin + self.unit * complex(x, y) - width / 2
        place = (round(corner.real), round(corner.imag))
        cv2.putText(self.image, words, place, font, size, self._ink(colour), 1, cv2.LINE_AA)

    def _ink(self, colour: str) -> tuple[int, ...]:
        return _rgb(self.tint if colour == "tint" else colour)

    def _pixels(self, points: Points) -> NDArray[np.int32]:
        placed: Points = (self.origin + self.unit * points) * (1 << _SUBPIXEL_BITS)
        return placed.view(float).astype(np.int32).reshape(-1, 2)
