import shutil

import av
import cv2
import numpy as np
import pytest

from egolink_desktop.media.motion import motion
from egolink_desktop.media.overview import filmstrip, waveform
from egolink_desktop.media.spectrogram import spectrogram
from egolink_desktop.model.clips import Media
from tests.clips import write_numbered_clip


def test_motion_measures_a_pan_and_tells_it_from_a_cut(tmp_path):
    noise = np.random.default_rng(0).random((2, 16, 80)) * 255
    scenes = [cv2.resize(each.astype(np.uint8), (640, 128), interpolation=cv2.INTER_CUBIC) for each in noise]
    views = [(0, 0)] * 10 + [(0, 8 * step) for step in range(1, 11)] + [(0, 80)] * 10 + [(1, 0)] * 10
    with av.open(str(tmp_path / "a.mp4"), "w") as container:
        stream = container.add_stream("libx264", rate=10, width=192, height=128)
        for scene, left in views:
            frame = av.VideoFrame.from_ndarray(scenes[scene][:, left : left + 192].copy(), "gray")
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    found = motion(Media((tmp_path / "a.mp4",)))
    assert found.cuts == pytest.approx([3.0])
    assert found.speeds[10:20] == pytest.approx([8 / 192 * 10] * 10, rel=0.15)
    assert max(found.speeds[:10].max(), found.speeds[20:].max()) < 0.05


def test_a_beep_shows_in_the_spectrogram_when_it_sounds(tmp_path):
    found = spectrogram(Media((write_numbered_clip(tmp_path / "a.mp4", beeps=[1.5], offset=2),)))
    loud = np.flatnonzero(found.levels.max(axis=1) > 220)
    assert (loud.mean() + 0.5) / found.rate == pytest.approx(1.55, abs=0.02)
    assert spectrogram(Media((write_numbered_clip(tmp_path / "silent.mp4", 5),))) is None


@pytest.mark.parametrize(
    ("make", "field"),
    [(waveform, "peaks"), (filmstrip, "pictures"), (spectrogram, "levels"), (motion, "speeds")],
)
def test_a_result_is_computed_once_and_a_bad_cache_only_repeats_it(tmp_path, cache_folder, make, field):
    media = Media((write_numbered_clip(tmp_path / "a.mp4", 20, beeps=[0.2]),))
    first = getattr(make(media), field)

    def is_computed():
        steps = []
        assert np.array_equal(getattr(make(media, lambda *step: steps.append(step)), field), first)
        return bool(steps)

    assert not is_computed()
    (stored,) = cache_folder.iterdir()
    stored.write_bytes(stored.read_bytes()[:100])
    assert is_computed() and not is_computed()
    shutil.rmtree(cache_folder)
    cache_folder.touch()
    assert is_computed() and is_computed()
