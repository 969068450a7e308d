"""A prepared frame is the right one, as sharp as its room can show, and a preview keeps to its share of the cache."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from egolink_desktop.media import cache
from egolink_desktop.media.preparation import prepare_clip
from egolink_desktop.media.preview import Preview
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from tests.clips import ROOM, first_picture, number_in, prepared_number, write_numbered_clip


def build(media, playhead=0):
    gaps, preview = [], Preview(media)
    with closing(open_source(media)) as source:
        while (gap := preview.nearest_gap(playhead, ROOM)) is not None:
            gaps.append(gap)
            list(preview.build(source, gap, ROOM))
    return gaps


def test_it_grows_from_the_playhead_and_is_kept_until_the_file_changes(tmp_path):
    media = Media((write_numbered_clip(tmp_path / "a.mp4", 150),))
    assert build(media, playhead=70) == [64, 96, 32, 128, 0]
    assert [prepared_number(media, frame) for frame in range(150)] == list(range(150))
    assert build(media) == []
    write_numbered_clip(media.files[0], 149)
    assert prepared_number(media, 0) is None


def test_a_clip_too_long_for_its_share_is_prepared_round_the_playhead(tmp_path):
    media = Media((write_numbered_clip(tmp_path / "a.mp4", 150),))
    prepare_clip(media, ROOM, most_bytes=1, playhead=lambda: 70)
    assert [frame for frame in range(150) if prepared_number(media, frame) is not None] == list(range(64, 96))
    assert [Preview(media).nearest(frame) for frame in (3, 140)] == [64, 95]


def test_old_previews_make_room_for_new_ones(tmp_path, monkeypatch):
    old, new = (Media((write_numbered_clip(tmp_path / name, 10),)) for name in ("old.mp4", "new.mp4"))
    monkeypatch.setattr(cache, "GIB", round(1.5 * prepare_clip(old, ROOM)))
    cache.set_size(1)
    prepare_clip(new, ROOM)
    assert (prepared_number(old, 3), prepared_number(new, 3)) == (None, 3)


def test_a_larger_room_is_told_that_it_is_soft_until_it_is_prepared_again(tmp_path):
    media = Media((write_numbered_clip(tmp_path / "a.mp4", 5, size=(640, 360)),))

    def read(room):
        pixels, is_sharp = Preview(media).read(3, room)
        assert number_in(pixels) == 3
        return pixels.shape[1], is_sharp

    prepare_clip(media, (320, 320))
    assert [read(room) for room in ((160, 320), (320, 180), (480, 320))] == [
        (160, True),
        (320, True),
        (320, False),
    ]
    prepare_clip(media, (2000, 2000))
    assert [read(room) for room in ((480, 320), (4000, 4000))] == [(480, True), (640, True)]


@pytest.mark.parametrize("grain", [2, 12])
def test_strong_colours_and_grain_are_kept_within_40_db(tmp_path, grain):
    chance = np.random.default_rng(1)
    scene = cv2.resize(
        chance.integers(30, 220, (45, 80, 3), np.uint8), (1280, 720), interpolation=cv2.INTER_CUBIC
    )
    pixels = (scene + chance.normal(0, grain, (720, 1280, 1))).clip(0, 255).astype(np.uint8)
    cv2.imwrite(str(tmp_path / "a.png"), pixels)
    prepare_clip(media := Media((tmp_path / "a.png",), 1), ROOM)
    prepared, is_sharp = Preview(media).read(0, ROOM)
    assert is_sharp and cv2.PSNR(prepared, cv2.resize(pixels, ROOM, interpolation=cv2.INTER_AREA)) >= 40


def test_a_real_frame_is_within_40_db_in_its_room_and_nearly_so_in_smaller_ones(shared):
    prepare_clip(media := Media((shared / "media/restaurant5.mp4",)), (1024, 576), most_bytes=1)
    whole = first_picture(media).pixels("bgra")[..., :3]
    for width, least in ((1024, 40), (960, 38.5), (768, 40), (512, 40)):
        prepared, is_sharp = Preview(media).read(0, (width, 576))
        assert is_sharp and prepared.shape[1] == width
        assert (
            cv2.PSNR(prepared, cv2.resize(whole, prepared.shape[1::-1], interpolation=cv2.INTER_AREA))
            >= least
        )
