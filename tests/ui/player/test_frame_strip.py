from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from egolink_desktop.media.locate import find_media
from egolink_desktop.study import clips
from egolink_desktop.study.file import Study
from egolink_desktop.ui.player.frame_strip import FrameStrip
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.widgets import column


def test_the_strip_shows_a_frame_list_follows_the_player_and_hides_for_a_video(demo, qtbot, show):
    with Study.open(demo) as study:
        by_rate = {clip.rate: find_media(clip) for clip in clips.all_clips(study)}
    page, player = QWidget(), PlayerPanel()
    strip = FrameStrip(player)
    strip.chosen.connect(player.seek)
    page.setLayout(column((player, 1), strip))
    show(page)
    try:
        player.open(by_rate[0.5], "frames")
        qtbot.waitUntil(strip.isVisible)
        frames = strip.frames
        assert [frames.item(n).text() for n in range(frames.count())] == ["0 s", "2 s", "4 s", "6 s", "8 s"]
        qtbot.waitUntil(lambda: frames.item(4).icon().availableSizes()[0].width() > 96)
        qtbot.mouseClick(
            frames.viewport(), Qt.MouseButton.LeftButton, pos=frames.visualItemRect(frames.item(3)).center()
        )
        assert player.position == 6
        player.step(-1)
        assert frames.currentRow() == 2
        with qtbot.waitSignal(player.opened):
            player.open(by_rate[None], "video")
        assert strip.isHidden()
    finally:
        strip.close()
        player.close()
