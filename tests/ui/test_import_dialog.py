from PySide6.QtWidgets import QWidget

from egolink_desktop.ui.organize.import_dialog import ImportDialog
from tests.samples import E3_HEADER, write


def test_bad_rows_are_listed_and_the_rest_can_be_imported(show, qtbot, tmp_path):
    file = write(tmp_path / "l.csv", f"{E3_HEADER}\n1,0,I,sad,,1,2,,\n1,0,I,bored,,1,2,,\n")
    parent = QWidget()
    show(parent)
    dialog = ImportDialog(parent, tmp_path / "s.egolink", [file])
    dialog.show()
    dialog.import_button.click()
    qtbot.waitUntil(dialog.skip_button.isVisible)
    assert "row 3" in dialog.bad_rows.item(0).text() and not (tmp_path / "s.egolink").exists()
    with qtbot.waitSignal(dialog.imported) as imported:
        dialog.skip_button.click()
    assert imported.args[0].added["segments"] == 1
