from PySide6.QtWidgets import QMessageBox

from egolink_desktop.ui.jobs import ProgressDialog
from egolink_desktop.ui.organize.run_model import RunModelDialog
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.window import MainWindow
from tests.track2.dialogue.model_server import SILENCE
from tests.track2.dialogue.model_server import server as server
from tests.ui.window_driver import click, settle, visible


def test_a_run_is_counted_cancelled_and_taken_up_again(qtbot, show, demo, server):
    server.answer = lambda request: SILENCE if len(server.requests) == 4 else "A"
    window = show(MainWindow(demo))
    click(qtbot, window, "Results")

    def start():
        click(qtbot, window, "Run a model…")
        [dialog] = visible(window, RunModelDialog)
        if not dialog.model.currentText():
            dialog.model.setEditText("m")
        dialog.workers.setValue(1)
        for condition, box in dialog.conditions.items():
            box.setChecked(condition == "text_only")
        click(qtbot, window, "Count the requests…")
        [box] = visible(window, QMessageBox)
        said = box.text()
        box.defaultButton().click()
        return said

    assert "questions: 14" in start()
    qtbot.waitUntil(lambda: len(server.requests) == 4, timeout=20_000)
    visible(window, ProgressDialog)[0].reject()
    settle(qtbot, window)
    assert "Finished: 3 of 14" in visible(window, QMessageBox)[0].text()
    click(qtbot, window, "Close")
    assert "questions: 11" in start()
    settle(qtbot, window)
    click(qtbot, window, "Close")
    assert [
        row[1] for table in visible(window, Table) for row in table.rows if row[0] == "m (Text only)"
    ] == [12]
