"""This module puts a clip in the forms that a model's server takes: some frames, its sound, or its picture alone."""

import io
import wave
from contextlib import closing
from fractions import Fraction

import av
import numpy as np

from egolink_desktop.media.sound import RATE, samples_from
from egolink_desktop.media.source import open_source, pictures_at, sound_timing
from egolink_desktop.model.clips import Media

_QUANTISER = "3"
_SPEECH_RATE = 16000
_MILLISECOND = Fraction(1, 1000)


def sampled_frames(media: Media, count: int, long_side: int) -> list[tuple[float, bytes]]:
    """Return times and JPEGs from the middles of `count` equal stretches. A frame list gives all its frames."""
    with closing(open_source(media)) as source:
        index = source.index
        middles = (index.frame_at((place + 0.5) * index.duration / count) for place in range(count))
        wanted = range(len(index)) if media.rate else sorted(set(middles))
        jpegs = (picture.jpeg(long_side, _QUANTISER) for picture in pictures_at(source, wanted))
        return list(zip(map(index.time_of, wanted), jpegs, strict=True))


def sound_as_wav(media: Media) -> bytes | None:
    """Return the sound in mono, at the rate that speech models take, or None if the clip has none."""
    origin, _ = sound_timing(media)
    if origin is None:
        return None
    out, resampler = io.BytesIO(), av.AudioResampler("s16", "mono", _SPEECH_RATE)
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, _SPEECH_RATE, 0, "NONE", ""))
        for block in samples_from(media.files[0], origin):
            frame = av.AudioFrame.from_ndarray(block.reshape(1, -1), format="s16", layout="stereo")
            frame.sample_rate = RATE
            file.writeframes(b"".join(each.to_ndarray().tobytes() for each in resampler.resample(frame)))
    return out.getvalue()


def has_sound(media: Media) -> bool:
    return sound_timing(media)[0] is not None


def silent_video(media: Media, long_side: int) -> bytes:
    """Return an MP4 of the picture alone, upright, with every frame at its own time."""
    out = io.BytesIO()
    with closing(open_source(media)) as source, av.open(out, "w", format="mp4") as container:
        stream = container.add_stream("libx264", options={"preset": "veryfast", "crf": "20"})
        stream.codec_context.time_base = _MILLISECOND
        for number, picture in source.frames_towards(0):
            pixels = picture.pixels("rgb24", min(1, long_side / max(picture.size)))
            height, width = (side // 2 * 2 for side in pixels.shape[:2])  # H.264 needs even sides
            if number == 0:
                stream.height, stream.width = height, width
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels[:height, :width]), format="rgb24")
            frame.pts, frame.time_base = round(1000 * source.index.time_of(number)), _MILLISECOND
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return out.getvalue()
