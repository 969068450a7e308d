"""The disk cache keeps to its cap, is never stale, and may fail."""

import errno
import hashlib
import os
import shutil
import time
from contextlib import closing
from pathlib import Path

import av
import numpy as np
import pytest

from egolink_desktop.media import cache, video
from egolink_desktop.media.cache import Cache, fingerprint
from egolink_desktop.media.overview import filmstrip
from egolink_desktop.media.picture import Picture
from egolink_desktop.media.preparation import prepare_clip
from egolink_desktop.media.preview import Preview
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from tests.clips import ROOM, number_in, prepared_number, write_numbered_clip
from tests.samples import write


@pytest.fixture
def media(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "LARGE_FILE", 0)
    return Media((write_numbered_clip(tmp_path / "a.mp4"),))


@pytest.mark.parametrize("bound", ["setting", "disk"])
def test_the_cap_holds_after_every_write_and_what_is_used_stays(media, monkeypatch, bound):
    usage = shutil.disk_usage(".")
    if bound == "setting":
        monkeypatch.setattr(cache, "GIB", 16_000)
        cache.set_size(4)
    else:
        monkeypatch.setattr(
            shutil, "disk_usage", lambda _: usage._replace(free=2**30 + 64_000 - cache.used_bytes())
        )
    parts = Cache(media, "parts")
    for part in range(200):
        parts.write(bytes(1000), part)
        os.utime(parts.path(part), (part, part))
        assert parts.has(0)
        assert sum(file.stat().st_size for file in parts.path().parent.iterdir()) <= 64_000
    assert parts.has(199) and not parts.has(1)
    with pytest.raises(OSError, match="space"):
        parts.write(bytes(65_000), 200)


def test_nothing_of_a_changed_file_is_kept_even_with_its_size_and_date_restored(media):
    path = media.files[0]
    with path.open("ab") as file:
        file.truncate(100_000)
    before = path.stat()
    prepare_clip(media, ROOM)
    assert prepared_number(media, 59) == 59
    assert len(filmstrip(media).times) == 4

    write_numbered_clip(path, 30)
    os.truncate(path, before.st_size)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert prepared_number(media, 3) is None
    with closing(open_source(media)) as source:
        assert (len(source.index), len(filmstrip(media).times)) == (30, 2)


@pytest.mark.parametrize("replaced", [False, True])
def test_one_changed_byte_in_one_still_changes_the_fingerprint_and_reading_does_not(tmp_path, replaced):
    stills = Media(tuple(write(tmp_path / f"{number}.png", "0" * 200_000) for number in range(3)), 1)
    last, before = stills.files[-1], fingerprint(stills)
    stat = last.stat()
    time.sleep(0.05)  # a tick of the file system's clock
    content = bytearray(last.read_bytes())
    assert fingerprint(stills) == before
    content[123_456] = 1
    (written := tmp_path / "new" if replaced else last).write_bytes(content)
    os.utime(written, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    written.replace(last)
    assert fingerprint(stills) != before


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_changes_no_result(media, monkeypatch, private_home, code):
    def refuse(path, content):
        path.touch()
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(OSError, match=os.strerror(code)):
        prepare_clip(media, ROOM)
    assert prepared_number(media, 0) is None
    assert [number_in(picture) for picture in filmstrip(media).pictures] == [0, 15, 30, 45]
    assert [file for file in private_home.rglob("*") if file.is_file()] == []


def test_damaged_cache_files_are_passed_over(media, cache_folder):
    prepare_clip(media, ROOM)
    for file in cache_folder.iterdir():
        os.truncate(file, file.stat().st_size // 2)
    assert all(prepared_number(media, frame) in (frame, None) for frame in range(32))
    assert prepared_number(media, 31) is None
    prepare_clip(media, ROOM)
    assert [prepared_number(media, frame) for frame in range(60)] == list(range(60))


def test_a_preview_keeps_the_pictures_colours(media):
    colour = np.full((108, 192, 3), (200, 60, 20), np.uint8)
    picture = Picture(av.VideoFrame.from_ndarray(colour, format="rgb24"))
    with closing(open_source(media)) as source:
        source.frames_towards = lambda _: ((number, picture) for number in range(60))
        list(Preview(media).build(source, 0, ROOM))
    assert Preview(media).read(0, ROOM)[0][50, 90, 2::-1].tolist() == pytest.approx([200, 60, 20], abs=4)


def test_nothing_that_the_first_release_cached_is_used(media):
    its_key = hashlib.sha256(repr((fingerprint(media), media.rate, "parts")).encode()).hexdigest()[:32]
    parts = Cache(media, "parts")
    write(parts.path().with_name(f"{its_key}-0"), "a picture that was not flipped")
    assert not parts.has()
