from PySide6.QtWidgets import QWidget

from egolink_desktop.study.clips import all_clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.keys import question_keys
from egolink_desktop.ui.organize.import_dialog import ImportDialog
from egolink_desktop.ui.window import MainWindow
from tests.samples import E3_HEADER, write
from tests.ui.window_driver import click


def test_bad_rows_are_listed_and_the_rest_can_be_imported(show, qtbot, tmp_path):
    file = write(tmp_path / "l.csv", f"{E3_HEADER}\n1,0,I,sad,,1,2,,\n1,0,I,bored,,1,2,,\n")
    parent = QWidget()
    show(parent)
    dialog = ImportDialog(parent, study := Study.create(tmp_path / "s.egolink"), [file])
    dialog.show()
    dialog.import_button.click()
    qtbot.waitUntil(dialog.skip_button.isVisible)
    assert "row 3" in dialog.bad_rows.item(0).text() and not all_clips(study)
    with qtbot.waitSignal(dialog.imported) as imported:
        dialog.skip_button.click()
    assert imported.args[0].added["segments"] == 1


def test_another_benchmarks_fields_are_matched_beside_its_first_rows(qtbot, show, demo, tmp_path):
    file = write(
        tmp_path / "val.csv", "video,qid,question,answer,a0,a1\n7,1,Why?,1,Sun,Rain\n7,2,How?,2,Fast,Slow\n"
    )
    window = show(MainWindow(demo))
    dialog = ImportDialog(window, window.study, [file])
    dialog.open()
    click(qtbot, window, "Import")
    matcher = dialog.matching.held
    assert (matcher.rows.rows[0][2], matcher.boxes["choices"].currentText()) == ("Why?", "a0, a1")
    matcher.name.setText("mine")
    matcher.boxes["id"].setCurrentText("{video}_{qid}")
    click(qtbot, window, "Import")
    assert "from 0 or from 1" in dialog.problem.text()
    matcher.key_is.setCurrentText("A number, from 1")
    click(qtbot, window, "Import")
    assert question_keys(window.study)["mine", "7_2"] == 1
