"""A scene's sound: wordless voices that follow the feelings, and effects that mark the events."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from egolink_desktop.media.drawing.scripts import Feeling, Scene, read

SAMPLE_RATE = 24_000
Samples = NDArray[np.floating[Any]]


def soundtrack(scene: Scene) -> NDArray[np.float32]:
    random = np.random.default_rng(0)
    track = random.normal(0, 0.002, round(scene.seconds * SAMPLE_RATE))
    sounds = [(time, _effect(random, **read("effects")[name])) for time, name in scene.effects]
    for character in scene.characters:
        sounds += [(feeling.start, _voice(character.pitch, feeling)) for feeling in character.feelings]
    for time, samples in sounds:
        span = track[round(time * SAMPLE_RATE) :][: len(samples)]
        span += samples[: len(span)]
    return np.tanh(track).astype(np.float32)


def _clock(seconds: float) -> Samples:
    return np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def _glide(values: list[float], length: int) -> Samples:
    return np.interp(np.linspace(0, len(values) - 1, length), range(len(values)), values)


def _phase(hertz: Samples) -> Samples:
    return (2 * np.pi * np.cumsum(hertz) / SAMPLE_RATE).astype(np.float32)


def _voice(pitch: float, feeling: Feeling) -> Samples:
    voice = read("emotions")[feeling.emotion]["voice"]
    time = _clock(min(feeling.end - feeling.start - 0.1, voice["seconds"]))
    hertz = pitch * _glide(voice["melody"], len(time)) * (1 + voice["quaver"] * np.sin(2 * np.pi * 8 * time))
    phase = _phase(hertz)
    wave = np.zeros_like(time)
    for harmonic in range(1, 9):
        # Harmonics near the vowel's resonance are the loudest, as in a mouth.
        resonance = np.exp(-(((harmonic * hertz - voice["vowel"]) / 260) ** 2))
        wave += (0.6 / harmonic**1.5 + resonance) * np.sin(harmonic * phase)
    syllables = np.abs(np.sin(np.pi * voice["syllables"] * time / time[-1])) ** 0.8
    samples: Samples = wave / np.abs(wave).max() * syllables * voice["loudness"]
    return samples


def _effect(random: np.random.Generator, seconds: float, hertz: list[float], hiss: float) -> Samples:
    time = _clock(seconds)
    wave = (1 - hiss) * np.sin(_phase(_glide(hertz, len(time)))) + hiss * random.uniform(-1, 1, len(time))
    samples: Samples = 0.55 * wave * np.minimum(1, time * 200) * (1 - time / seconds) ** 2
    return samples
