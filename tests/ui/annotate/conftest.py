import pytest

from tests.clips import write_numbered_clip


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("media") / "clip.mp4"
    write_numbered_clip(path, frames=60, fps=10)
    return path
