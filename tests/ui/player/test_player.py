import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QWidget

from egolink_desktop.model.clips import Media
from egolink_desktop.ui.player.clock import has_sound_device
from egolink_desktop.ui.player.panel import PlayerPanel
from tests.clips import number_in, write_numbered_clip, write_numbered_stills
from tests.samples import write

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return Media((write_numbered_clip(tmp_path_factory.mktemp("clips") / "a.mp4", beeps=[]),))


@pytest.fixture
def sees(qtbot):
    def sees(player, number):
        qtbot.waitUntil(lambda: player.shown_frame == number and player.shown_sharp)
        assert number_in(player.shown_image()) == number

    return sees


@pytest.fixture
def player(show, sees, clip):
    panel = show(PlayerPanel())
    panel.open(clip, "a")
    sees(panel, 0)
    return panel


def record(signal):
    heard = []
    signal.connect(lambda *values: heard.append(values if len(values) > 1 else values[0]))
    return heard


@pytest.mark.parametrize(
    "options",
    [
        {"times": [n * n / 500 + n / 50 for n in range(60)]},
        {"offset": 4, "rotation": 90},
        {"codec": "libx265", "pixels": "yuv420p10le", "open_groups": True},
    ],
)
def test_the_painted_frame_is_exact(player, sees, qtbot, tmp_path, options):
    with qtbot.waitSignal(player.opened):
        player.open(Media((write_numbered_clip(tmp_path / "b.mp4", **options),)), "b")
    for frame in (41, 3, 59, 26):
        time = options["times"][frame] if "times" in options else frame / 30
        player.seek(round(time, 3))
        assert player.position == pytest.approx(time, abs=1e-4)
        sees(player, frame)
    for frame in (25, 24, 23):
        qtbot.keyClick(player, Key.Key_Left)
        sees(player, frame)
    assert number_in(player.picture.grab(player.picture.picture_rect().toRect()).toImage()) == 23


def test_playing_runs_to_the_last_frame_and_can_start_again(player, sees, qtbot):
    player.seek(1.5)
    positions = record(player.position_changed)
    player.set_speed(2)
    with qtbot.waitSignal(player.ended):
        qtbot.keyClick(player, Key.Key_Space)
    sees(player, 59)
    assert positions == sorted(positions)
    assert not player.playing
    assert player.transport.notice.isVisible() != has_sound_device()
    player.play()
    assert (player.playing, player.position) == (True, 0)


def test_a_range_plays_once_even_if_asked_for_while_opening(player, sees, qtbot, clip):
    player.open(clip, "a")
    player.play_range(0.5, 0.667)
    qtbot.waitUntil(lambda: not player.playing)
    sees(player, 19)


def test_a_loop_is_marked_repeated_and_cleared_by_one_key(player, qtbot):
    for time in (0.6, 0.5):
        player.seek(time)
        qtbot.keyClick(player, Key.Key_Backslash)
    assert player.loop == pytest.approx((15 / 30, 19 / 30))
    positions = record(player.position_changed)
    player.play()
    qtbot.waitUntil(lambda: positions.count(0.5) >= 2)
    assert {round(time * 30) for time in positions} <= {15, 16, 17, 18}
    qtbot.keyClick(player, Key.Key_Backslash)
    assert player.loop is None


def test_keys_move_and_change_speed_within_bounds(player, sees, qtbot):
    qtbot.keyClick(player, Key.Key_End)
    qtbot.keyClick(player, Key.Key_Right)
    sees(player, 59)
    qtbot.keyClick(player, Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    sees(player, 29)
    qtbot.keyClicks(player, "-----")
    assert player.speed == 0.25
    qtbot.keyClicks(player, "========")
    assert player.speed == 2


def test_only_the_users_acts_are_reported_once_for_each_run_or_drag(player, sees, qtbot):
    acts = record(player.acted)
    player.seek(1)
    player.play()
    player.pause()
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Right, Key.Key_Space, Key.Key_Space):
        qtbot.keyClick(player, key)
    bar = player.time_bar
    qtbot.mousePress(bar, LEFT, pos=QPoint(round(bar.x_of(1.8)), 10))
    qtbot.mouseMove(bar, QPoint(round(bar.x_of(0.51)), 10))
    qtbot.mouseRelease(bar, LEFT, pos=QPoint(round(bar.x_of(0.51)), 10))
    sees(player, 15)
    frames = [(act, round(time * 30)) for act, time in acts]
    assert frames == [("seek", 31), ("play", 33), ("pause", 33), ("seek", 15)]


def test_zoom_keeps_the_point_under_the_pointer_and_pans(player, qtbot):
    screen, at = player.picture, QPointF(500, 200)

    def under_pointer():
        area = screen.picture_rect()
        return (at.x() - area.left()) / area.width(), (at.y() - area.top()) / area.height()

    before, fitted = under_pointer(), screen.picture_rect()
    rest = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(screen, QWheelEvent(at, at, QPoint(), QPoint(0, 720), *rest))
    assert screen.zoom > 3
    assert under_pointer() == pytest.approx(before)
    left = screen.picture_rect().left()
    qtbot.mousePress(screen, LEFT, pos=QPoint(500, 200))
    qtbot.mouseMove(screen, QPoint(540, 200))
    qtbot.mouseRelease(screen, LEFT, pos=QPoint(540, 200))
    assert screen.picture_rect().left() == pytest.approx(left + 40)
    qtbot.mouseDClick(screen, LEFT)
    assert screen.picture_rect() == fitted


def test_no_control_takes_the_focus_on_a_click(player):
    widgets = player.findChildren(QWidget)
    assert [w for w in widgets if not w.isWindow() and w.focusPolicy() & Qt.FocusPolicy.ClickFocus] == []


@pytest.mark.parametrize("found", [False, True])
def test_a_missing_or_unplayable_clip_offers_to_locate_it(player, sees, qtbot, tmp_path, clip, found):
    (tmp_path / "bad.mp4").write_text("not a video")
    with qtbot.waitSignal(player.failed):
        player.open(Media((tmp_path / "bad.mp4",)) if found else None, "<b>x</b>")
    assert any("<b>x</b>" in line.text() and line.isVisible() for line in player.findChildren(QLabel))
    qtbot.keyClick(player, Key.Key_Space)
    assert (player.playing, player.index, player.shown_frame) == (False, None, None)
    with qtbot.waitSignal(player.locate_requested):
        qtbot.mouseClick(player.findChild(QPushButton), LEFT)
    player.open(clip, "a")
    sees(player, 0)
    assert player.picture.isVisible()


def test_the_last_clip_opened_wins_and_closing_ends_every_thread(player, sees, tmp_path, clip):
    for _ in range(10):
        player.open(clip, "a")
    player.open(Media(write_numbered_stills(tmp_path), 2), "stills")
    player.seek(2.6)
    sees(player, 5)
    assert len(player.index) == 8
    player.close()
    assert not {"decoder", "presenter", "preparer", "sound"} & {
        thread.name for thread in threading.enumerate()
    }


def test_an_unusable_cache_does_not_stop_the_player(show, sees, qtbot, clip, cache_folder):
    write(cache_folder, "a file in its place")
    player = show(PlayerPanel(time_bar=False))
    with qtbot.assertNotEmitted(player.failed, wait=600):
        player.open(clip, "a")
    player.seek(1.5)
    sees(player, 45)
    assert not player.time_bar.isVisible()


def test_leaving_the_page_pauses(player):
    player.play()
    player.hide()
    assert not player.playing
