import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QPushButton

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.segments import LabelSet
from egolink_desktop.study.backups import list_backups
from egolink_desktop.study.file import Study
from egolink_desktop.study.segments import get_segments
from egolink_desktop.ui import backups
from egolink_desktop.ui.errors import ErrorReporter
from egolink_desktop.ui.window import MainWindow
from tests.faults.disk import never_while_open_on_windows, read_only
from tests.ui.annotate_driver import mark_segment, press, type_text
from tests.ui.window_driver import click, page_of, settle, visible

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def opened(qtbot, show, demo, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)

    def opened(person=None):
        window = show(MainWindow(demo, person))
        ErrorReporter(window).install()
        settle(qtbot, window)
        return window

    return opened


def boxes(window):
    return [box.text() for box in visible(window, QMessageBox)]


def test_a_second_window_is_refused_until_the_first_closes(opened, demo):
    first = opened()
    first.open_study(demo)
    with pytest.raises(UserError, match="another window"):
        MainWindow(demo)
    first.close()
    assert opened().study.path == demo


def test_changes_are_backed_up_while_the_window_is_open(opened, qtbot, demo, monkeypatch):
    monkeypatch.setattr(backups, "BACK_UP_EVERY_MS", 20)
    opened().study.settings.customer_model = "yes"
    qtbot.waitUntil(lambda: [each.occasion for each in list_backups(demo)] == ["working", "opened"])


def test_a_backup_is_restored_over_the_study_that_the_window_has_open(opened, qtbot, demo):
    window = opened()
    qtbot.waitUntil(lambda: bool(list_backups(demo)))
    window.study.settings.customer_model = "later"
    window.choose_backup(demo)
    click(qtbot, window, "Restore this backup")
    qtbot.waitUntil(lambda: window.study is not None and window.study.settings.customer_model == "")
    assert "before-restore" in [each.occasion for each in list_backups(demo)]


@never_while_open_on_windows
def test_a_deleted_study_comes_back_with_its_latest_work(opened, qtbot, demo):
    window = opened()
    window.study.settings.customer_model = "yes"
    demo.unlink()
    QTimer.singleShot(0, lambda: setattr(window.study.settings, "customer_model", "no"))
    qtbot.waitUntil(lambda: "moved or deleted" in "".join(boxes(window)))
    click(qtbot, window, "Restore a backup…")
    click(qtbot, window, "Restore this backup")
    assert demo.exists() and window.study.settings.customer_model == "yes"


@pytest.mark.parametrize("discards", [False, True])
def test_closing_over_text_that_cannot_be_stored_asks_first(opened, qtbot, demo, discards):
    window = opened("A01")
    mark_segment(qtbot, page_of(window), 0.5, 1.5, "sad")
    read_only(window.study)
    press("R")
    type_text("Rain.")
    assert not window.close() and "read-only" in boxes(window)[0]
    if discards:
        next(each for each in visible(window, QMessageBox)[0].buttons() if "Discard" in each.text()).click()
    else:
        click(qtbot, window, "Cancel")
        window.study.rows("pragma query_only = off")
        window.close()
    assert not window.isVisible() and window.study is None
    with Study.open(demo) as study:
        [segment] = get_segments(study, LabelSet("annotator", "A01"))
    assert segment.reason == ("" if discards else "Rain.")


def test_a_sitting_on_an_unwritable_study_says_so_once_and_can_be_quit(opened, qtbot):
    window = opened("S01")
    page_of(window).findChild(QPushButton, "track1").click()
    read_only(window.study)
    for _ in range(3):
        QTimer.singleShot(0, page_of(window).stage.question.choices[0].click)
    qtbot.waitUntil(lambda: bool(boxes(window)))
    qtbot.wait(50)
    assert len(boxes(window)) == 1
    assert window.close() and window.study is None


def test_a_burst_of_errors_from_any_thread_is_logged_and_shown_once(opened, qtbot):
    window = opened()
    for _ in range(5):
        QTimer.singleShot(0, lambda: 1 / 0)
    (thread := threading.Thread(target=lambda: {}["missing"])).start()
    thread.join()
    qtbot.waitUntil(lambda: bool(boxes(window)))
    log = Path(boxes(window)[0].split("The details are in ")[1])
    qtbot.waitUntil(lambda: log.read_text("utf-8").count("Traceback") == 2)
    assert len(boxes(window)) == 1
    click(qtbot, window, "Close")
    click(qtbot, window, "Annotate")
