import wave

import pytest
from PySide6.QtWidgets import QLabel

from egolink_desktop.model.clips import Media
from egolink_desktop.ui.player.panel import PlayerPanel
from tests.clips import number_in, write_numbered_clip


@pytest.mark.parametrize("cause", ["incomplete", "empty", "no picture", "not a video", "not a picture"])
def test_the_player_names_the_cause_and_then_plays_from_a_chinese_path(show, qtbot, tmp_path, cause):
    good, bad = write_numbered_clip(tmp_path / "视频 #1 100%.mp4", 10), tmp_path / "bad.mp4"
    bad.write_bytes({"incomplete": good.read_bytes()[:900], "empty": b""}.get(cause, b"<html>"))
    if cause == "no picture":
        with wave.open(str(bad), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(8000))
    player = show(PlayerPanel())
    with qtbot.waitSignal(player.failed):
        player.open(Media((bad,), 1 if cause == "not a picture" else None), "a")
    assert any(cause in line.text() and line.isVisible() for line in player.findChildren(QLabel))
    player.open(Media((good,)), "b")
    qtbot.waitUntil(lambda: player.shown_frame == 0 and player.shown_sharp)
    assert number_in(player.shown_image()) == 0
