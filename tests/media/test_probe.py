import socket
import wave

import pytest

from egolink_desktop.media.probe import probe
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from tests.clips import write_numbered_clip, write_numbered_stills


def refusal(path):
    with pytest.raises(UserError) as caught:
        probe(Media((path,)))
    assert path.name in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("frames", [1, 60])
@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_the_duration_is_the_end_of_the_last_frame(tmp_path, name, frames):
    path = write_numbered_clip(tmp_path / name, frames)
    assert probe(Media((path,))) == pytest.approx(frames / 30, abs=0.002)


def test_the_real_clip(shared):
    assert probe(Media((shared / "media/restaurant5.mp4",))) == pytest.approx(4.3)


def test_missing_empty_and_mislabelled_files_name_the_cause(tmp_path):
    path = tmp_path / "clip.mp4"
    assert "not found" in refusal(path)
    path.touch()
    assert "empty" in refusal(path)
    path.write_text("<html>Access denied</html>" * 50)
    assert "not a video" in refusal(path)
    path.write_bytes(write_numbered_stills(tmp_path, 1)[0].read_bytes())
    assert "not a video" in refusal(path)


def test_sound_alone_is_refused(tmp_path):
    with wave.open(str(tmp_path / "clip.mp4"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))
    assert "no picture" in refusal(tmp_path / "clip.mp4")


@pytest.mark.parametrize(
    ("name", "options"), [("a.mp4", {}), ("a.mp4", {"movflags": "faststart"}), ("a.mkv", {}), ("a.avi", {})]
)
def test_an_interrupted_copy_is_refused(tmp_path, name, options):
    path = write_numbered_clip(tmp_path / name, 300, muxer_options=options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    assert "incomplete" in refusal(path)


@pytest.mark.parametrize("name", ["list.mp4", "list.m3u8"])
def test_a_playlist_opens_neither_a_url_nor_another_file(tmp_path, name):
    write_numbered_clip(tmp_path / "other.ts", 5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for target in (f"http://127.0.0.1:{server.getsockname()[1]}/a.ts", "other.ts"):
            for text in (
                f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{target}\n#EXT-X-ENDLIST\n",
                f"ffconcat version 1.0\nfile {target}\n",
            ):
                (tmp_path / name).write_text(text)
                assert "not a video" in refusal(tmp_path / name)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_missing_or_broken_still_is_named(tmp_path):
    files = write_numbered_stills(tmp_path, 4)
    assert probe(Media(files, 2)) == 2
    files[0].write_text("not a picture")
    with pytest.raises(UserError, match=r"0\.png.*not a picture"):
        probe(Media(files, 2))
    files[3].unlink()
    with pytest.raises(UserError, match=r"3\.png.*not found"):
        probe(Media(files, 2))
