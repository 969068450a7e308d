"""Room to see, and what a pause keeps, in a sitting on the demo."""

import pytest
from PySide6.QtWidgets import QMessageBox

from egolink_desktop.model.work import SCRIPTED, assignment
from egolink_desktop.study.file import Study
from tests.ui.annotate_driver import press
from tests.ui.desk_driver import choose_tool, fill, send
from tests.ui.take.test_sitting import prepare, sit


@pytest.fixture
def sitting(qtbot, show, demo):
    with Study.open(demo) as study:
        prepare(study, [assignment("P1", "track2", "restaurant1/1", SCRIPTED)])
    window, stage = sit(qtbot, show, demo)
    qtbot.waitUntil(lambda: stage.player.shown_frame == 0)
    return window, stage.desk


def test_forms_marks_and_the_pin_outlast_a_pause_and_a_restart(qtbot, show, demo, sitting):
    window, desk = sitting
    typed = {
        "user_id": "gue",
        "dishes": [{"dish_name": "soup", "quantity": ""}, {"dish_name": "", "quantity": "2x"}],
    }
    fill(qtbot, choose_tool(qtbot, desk, "compute_total_tax").parameters, typed)
    fill(qtbot, choose_tool(qtbot, desk, "get_dish_price").parameters, {"dish_name": "cher"})
    press("Alt+N", "Alt+N", "Alt+N", "Alt+X", "Alt+K")
    assert desk.chat.pinned.marks == ["ticked"] * 3 + ["struck", ""]
    before = desk.draft()
    assert before["tools"]["forms"] == [
        ("compute_total_tax", typed),
        ("get_dish_price", {"dish_name": "cher"}),
    ]
    press("Ctrl+P", "Return")
    assert desk.isVisible() and desk.draft() == before
    window.close()
    assert sit(qtbot, show, demo)[1].desk.draft() == before


def test_a_pinned_request_stays_in_view_beside_the_large_clip(qtbot, sitting):
    window, desk = sitting
    small = desk.clip.width()
    press("Ctrl+G")
    qtbot.waitUntil(lambda: not desk.chat.isVisible() and desk.clip.width() > 1.9 * small)
    press("Ctrl+U")
    qtbot.waitUntil(lambda: not desk.clip.isVisible() and desk.chat.width() > 1.9 * small)
    press("Escape", "Alt+K")
    send(qtbot, desk, "Which dish?")
    press("Ctrl+G")
    qtbot.waitUntil(lambda: desk.chat.requests[0].isVisible() and desk.chat.x() > desk.clip.width() > small)
    press("Ctrl+G")
    qtbot.waitUntil(lambda: desk.clip.width() == desk.chat.width() and desk.tools.isVisible())
    press("F2")
    assert "may already hold items" in window.findChild(QMessageBox).text()


def test_the_picture_and_a_still_have_windows_that_a_pause_hides(qtbot, sitting):
    window, desk = sitting
    clip, player = desk.clip, desk.clip.player
    press("Alt+I")
    qtbot.waitUntil(clip.still_window.isVisible)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press("Alt+M")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press("End")
    qtbot.waitUntil(lambda: player.shown_frame == len(player.index) - 1 and player.shown_sharp)
    assert player.picture.window() is clip.picture_window and clip.still.image.width() == 960
    press("Ctrl+P")
    assert not (clip.picture_window.isVisible() or clip.still_window.isVisible())
    press("Return")
    assert clip.picture_window.isVisible() and clip.still_window.isVisible()
    clip.picture_window.close()
    qtbot.waitUntil(lambda: player.picture.window() is window and player.picture.isVisible())
