"""Turning a scene's script into a video file."""

import math
from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np

from egolink_desktop.media.drawing.faces import draw_character
from egolink_desktop.media.drawing.pen import Image, Pen
from egolink_desktop.media.drawing.scripts import Prop, Scene
from egolink_desktop.media.drawing.sound import SAMPLE_RATE, soundtrack

WIDTH, HEIGHT, FRAME_RATE = 960, 540, 15
_SWAY = 12  # The backdrop is this much larger on each side, for the wearer's head to move over.


def film(scene: Scene, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(path, "w") as container:
        options = {"preset": "ultrafast", "crf": "23", "g": str(2 * FRAME_RATE)}
        video = container.add_stream("libx264", FRAME_RATE, options, width=WIDTH, height=HEIGHT)
        audio = container.add_stream("aac", SAMPLE_RATE, {"aac_coder": "fast"}, layout="mono")
        assert isinstance(video, av.VideoStream)
        for image in frames(scene):
            planes = cv2.cvtColor(image, cv2.COLOR_RGB2YUV_I420).astype(np.uint8, copy=False)
            container.mux(video.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        container.mux(video.encode())
        sound = av.AudioFrame.from_ndarray(soundtrack(scene)[None], "fltp", "mono")
        sound.sample_rate, sound.pts = SAMPLE_RATE, 0
        container.mux(audio.encode(sound))
        container.mux(audio.encode())


def frames(scene: Scene, rate: float = FRAME_RATE) -> Iterator[Image]:
    backdrop = np.zeros((HEIGHT + 2 * _SWAY, WIDTH + 2 * _SWAY, 3), np.uint8)
    Pen(backdrop).use(scene.backdrop, _SWAY, _SWAY)
    for number in range(round(scene.seconds * rate)):
        time = number / rate
        x, y = round(_SWAY * math.sin(1.1 * time)), round(_SWAY / 2 * math.sin(1.9 * time))
        image = backdrop[_SWAY - y :, _SWAY - x :][:HEIGHT, :WIDTH].copy()
        pen = Pen(image).at(x, y)
        for character in scene.characters:
            draw_character(pen, character, time)
        for prop in scene.props:
            if prop.start <= time < prop.end:
                _draw_prop(pen, prop, time)
        yield image


def _draw_prop(pen: Pen, prop: Prop, time: float) -> None:
    times, *columns = np.array(prop.path).T
    steps = np.arange(len(times))
    share, step = math.modf(np.interp(time, times, steps))
    eased = step + share * share * (3 - 2 * share)
    x, y, degrees, scale = (float(np.interp(eased, steps, column)) for column in columns)
    for drawing in prop.draw:
        pen.at(x, y, scale, degrees).use(drawing)
