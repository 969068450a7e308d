"""Camera-like clips that carry each frame's number in their pixels, and the reader of that number."""

import shutil
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

FPS = 30
SOUND_RATE = 48000
BEEP_AT = 0.5  # into every second
_BITS = 12
_BAND = 1 / 8  # of the height: the bits as stripes, and their opposites below them


@dataclass(frozen=True)
class Recipe:
    name: str
    size: tuple[int, int]
    keyframes: int
    frames: int
    megabits: float

    def path(self, folder: Path) -> Path:
        return folder / f"{self.name}.mp4"


FULL = (
    Recipe("1080p-250", (1920, 1080), 250, 900, 8),
    Recipe("1080p-30", (1920, 1080), 30, 900, 8),
    Recipe("4k-60", (3840, 2160), 60, 120, 32),
)
TINY = Recipe("tiny", (192, 108), 12, 48, 0.3)


def number_in(grey: np.ndarray) -> int | None:
    """The frame number in one channel of a whole picture, or None if it holds none."""
    height, width = grey.shape
    columns = ((np.arange(_BITS) + 0.5) * width / _BITS).astype(int)
    bits, opposites = (grey[int(height * _BAND * row), columns] > 125 for row in (0.25, 0.75))
    return None if (bits == opposites).any() else int(bits @ (1 << np.arange(_BITS)))


def generate(recipe: Recipe, folder: Path) -> Path:
    """H.264 High with B-frames, and AAC. A clip that is already there is kept."""
    path = recipe.path(folder)
    if path.exists():
        return path
    folder.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    groups = f"keyint={recipe.keyframes}:min-keyint={recipe.keyframes}:scenecut=0:bframes=3:b-adapt=0"
    with av.open(str(draft), "w", format="mp4") as container:
        video = container.add_stream("libx264", FPS, {"preset": "superfast", "x264-params": groups})
        video.codec_context.width, video.codec_context.height = recipe.size
        video.codec_context.bit_rate = round(recipe.megabits * 1e6)
        video.codec_context.thread_type = "FRAME"  # one slice a picture, as most files have
        sound = container.add_stream("aac", rate=SOUND_RATE, layout="mono")
        for number, planes in enumerate(_pictures(recipe)):
            frame = av.VideoFrame.from_ndarray(planes, format="yuv420p")
            frame.pts, frame.time_base = number, Fraction(1, FPS)
            container.mux([*video.encode(frame), *sound.encode(_sound_of(number))])
        container.mux([*video.encode(), *sound.encode()])
    return draft.replace(path)


def copies(clip: Path, folder: Path, count: int) -> list[Path]:
    """The same video under new names, which no cache has seen."""
    folder.mkdir(parents=True)
    return [Path(shutil.copyfile(clip, folder / f"{number}.mp4")) for number in range(count)]


def _pictures(recipe: Recipe):
    """A shaky pan across a scene with detail at every scale, under sensor noise."""
    random = np.random.default_rng(0)
    width, height = recipe.size

    def texture(across, down, strength):
        total = np.full((down, across), 128, np.float32)
        for cells in (4, 12, 40, 130, 400):
            coarse = random.normal(0, strength / cells**0.3, (cells * 9 // 16, cells)).astype(np.float32)
            total += cv2.resize(coarse, (across, down), interpolation=cv2.INTER_CUBIC)
        return total.clip(24, 228).astype(np.uint8)

    scene = texture(2 * width, 2 * height, 42)
    tints = [texture(width, height, 12) for _ in "uv"]
    noise = random.integers(0, 7, (height + 64, width + 64), np.uint8)
    stripe, band = np.arange(width) * _BITS // width, round(height * _BAND)
    for number in range(recipe.frames):
        time = number / FPS
        x = width * (0.5 + 0.4 * np.sin(time * 0.6) + 0.01 * np.sin(time * 7))
        y = height * (0.5 + 0.3 * np.sin(time * 0.37) + 0.01 * np.sin(time * 9))
        luma = cv2.getRectSubPix(scene, recipe.size, (x + width / 2, y + height / 2))
        left, top = random.integers(0, 64, 2)
        luma += noise[top : top + height, left : left + width]
        bits = (number >> stripe) & 1
        luma[: band // 2], luma[band // 2 : band] = 30 + 190 * bits, 220 - 190 * bits
        colour = np.stack([tint[int(y / 2) :, int(x / 2) :][: height // 2, : width // 2] for tint in tints])
        colour[:, : band // 2 + 1] = 128
        yield np.concatenate([luma, colour.reshape(-1, width)])


def _sound_of(number: int) -> av.AudioFrame:
    """One frame's worth of a track that is silent but for a beep of 0.1 s in every second."""
    first = number * SOUND_RATE // FPS
    clock = (first + np.arange(SOUND_RATE // FPS)) / SOUND_RATE
    samples = 0.8 * np.sin(2 * np.pi * 1000 * clock) * ((clock - BEEP_AT) % 1 < 0.1)
    frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], format="fltp", layout="mono")
    frame.sample_rate, frame.time_base, frame.pts = SOUND_RATE, Fraction(1, SOUND_RATE), first
    return frame
