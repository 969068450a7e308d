"""Finding missing clips from within a sitting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from egolink_desktop.model.progress import Progress
from egolink_desktop.study.file import Study
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import tell


def ask_for_clips(parent: QWidget, study: Study, then: Callable[[], object]) -> None:
    """The system's own dialog can preview, open and delete files, so this one lists folders and no more."""
    dialog = QFileDialog(parent, tr("Choose a folder that has the clips somewhere inside"), str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.setOption(QFileDialog.Option.ReadOnly)

    def done(counts: tuple[int, int]) -> None:
        then()
        found, missing = counts
        text = tr("Clips found: {found}. Still missing: {missing}.", found=found, missing=missing)
        tell(parent, tr("Locate clips"), text)

    def search() -> None:
        folder = Path(dialog.selectedFiles()[0])

        def work(own: Study, progress: Progress) -> tuple[int, int]:
            from egolink_desktop.operations.checking import locate_media

            return locate_media(own, folder, progress)

        run_job(parent, tr("Looking for clips…"), on_study(study, work), done)

    dialog.accepted.connect(search)
    dialog.open()
