"""This module asks, during a sitting, where missing clips are."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from egolink_desktop.study import Study
from egolink_desktop.ui.study_jobs import locate_in
from egolink_desktop.ui.text import tr


def ask_for_clips(parent: QWidget, study: Study, then: Callable[[], object]) -> None:
    """Ask for a folder with Qt's own dialog, since the system's can preview, open and delete files."""
    dialog = QFileDialog(parent, tr("Choose a folder that has the clips somewhere inside"), str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.setOption(QFileDialog.Option.ReadOnly)
    dialog.accepted.connect(lambda: locate_in(Path(dialog.selectedFiles()[0]), parent, study, then))
    dialog.open()
