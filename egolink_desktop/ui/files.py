"""This module asks for files and folders. Each dialog returns at once and calls back with the choice."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from egolink_desktop.ui.jobs import Done
from egolink_desktop.ui.text import tr


def study_filter() -> dict[str, str]:
    return {".egolink": tr("EgoLink study")}


def _dialog(parent: QWidget, title: str, mode: QFileDialog.FileMode, chosen: Done[list[Path]]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(QSettings().value("last_folder", str(Path.home()))))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)

    def accept() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        QSettings().setValue("last_folder", str(paths[0].parent))
        chosen(paths)

    dialog.accepted.connect(accept)
    return dialog


def _name_filters(kinds: Mapping[str, str]) -> list[str]:
    return [f"{name} (*{suffix})" for suffix, name in kinds.items()]


def ask_files(parent: QWidget, title: str, chosen: Done[list[Path]]) -> None:
    _dialog(parent, title, QFileDialog.FileMode.ExistingFiles, chosen).open()


def ask_file(parent: QWidget, title: str, kinds: Mapping[str, str], chosen: Done[Path]) -> None:
    dialog = _dialog(parent, title, QFileDialog.FileMode.ExistingFile, lambda paths: chosen(paths[0]))
    dialog.setNameFilters(_name_filters(kinds))
    dialog.open()


def ask_folder(parent: QWidget, title: str, chosen: Done[Path]) -> None:
    dialog = _dialog(parent, title, QFileDialog.FileMode.Directory, lambda paths: chosen(paths[0]))
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def ask_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str], chosen: Done[Path]) -> None:
    """Ask where to save. `kinds` names each suffix on offer. A name typed without one gets the selected one."""
    dialog = _dialog(parent, title, QFileDialog.FileMode.AnyFile, lambda paths: chosen(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    suffixes = dict(zip(_name_filters(kinds), kinds, strict=True))
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda selected: dialog.setDefaultSuffix(suffixes[selected]))
    dialog.selectFile(name)
    dialog.open()
