"""Clips that come next are made ready, and the player stays exact while it hurries."""

import random
import threading

import pytest

from egolink_desktop.media import video
from egolink_desktop.media.overview import filmstrip
from egolink_desktop.media.preview import Preview
from egolink_desktop.model.clips import Media
from egolink_desktop.ui.player.panel import PlayerPanel
from tests.clips import number_in, write_numbered_clip


@pytest.fixture
def clips(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "LARGE_FILE", 0)
    return [Media((write_numbered_clip(tmp_path / f"{name}.mp4", 120, keyframes=60),)) for name in "ab"]


def test_upcoming_clips_are_prepared_past_one_that_is_broken(show, qtbot, clips, tmp_path):
    (tmp_path / "bad.mp4").write_text("not a video")
    player, strips = show(PlayerPanel()), []
    player.open(clips[0], "a")
    with qtbot.assertNotEmitted(player.failed):
        upcoming = [Media((tmp_path / "bad.mp4",)), clips[1]]
        player.prepare(upcoming, [lambda media, progress: strips.append(filmstrip(media, progress))])
        qtbot.waitUntil(lambda: len(strips) == 1)
    assert [number_in(Preview(clip).read(119)) for clip in clips] == [119, 119]
    player.close()
    assert not {"preparer", "presenter"} & {thread.name for thread in threading.enumerate()}


@pytest.mark.parametrize("changed", [False, True])
def test_a_prepared_clip_opens_as_its_file_is_now(show, qtbot, clips, changed):
    player, numbers = show(PlayerPanel()), []
    player.prepare(clips[:1])
    qtbot.waitUntil(lambda: Preview(clips[0]).has(119))
    if changed:
        write_numbered_clip(clips[0].files[0], 40, offset=-7 / 30)
    player.painted.connect(lambda *_: numbers.append(number_in(player.shown_image())))
    player.open(clips[0], "a")
    qtbot.waitUntil(lambda: bool(numbers and player.index))
    assert (set(numbers), len(player.index)) == (({7}, 33) if changed else ({0}, 120))


@pytest.mark.parametrize("prepared", [False, True])
def test_hasty_seeks_paint_only_what_they_claim_and_end_sharp(show, qtbot, clips, prepared):
    player, painted, chance = show(PlayerPanel()), [], random.Random(3)
    with qtbot.waitSignal(player.opened):
        player.open(clips[0], "a")
    if prepared:
        qtbot.waitUntil(lambda: all(map(Preview(clips[0]).has, range(120))))
    player.painted.connect(lambda *shown: painted.append((*shown, number_in(player.shown_image()))))
    for frame in (*chance.sample(range(120), 40), 77):
        player.seek(frame / 30)
        qtbot.wait(chance.randrange(6))
    qtbot.waitUntil(lambda: painted[-1:] == [(77, True, 77)])
    assert all(claimed == number for claimed, _, number in painted)


def test_a_large_frame_comes_at_the_widgets_size_and_then_in_full_for_zooming(show, qtbot, tmp_path):
    player, widths = show(PlayerPanel()), []
    with qtbot.waitSignal(player.opened):
        player.open(Media((write_numbered_clip(tmp_path / "a.mp4", 3, size=(2560, 1440)),)), "a")
    player.painted.connect(lambda frame, _: frame == 2 and widths.append(player.shown_image().width()))
    player.seek(2 / 30)
    qtbot.waitUntil(lambda: player.shown_frame == 2 and player.shown_image().width() == 2560)
    assert widths[0] == pytest.approx(player.picture.picture_rect().width(), abs=1)
    assert number_in(player.picture.grab(player.picture.picture_rect().toRect()).toImage()) == 2
