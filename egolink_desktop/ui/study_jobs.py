"""Long work on a study that more than one screen offers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QWidget

from egolink_desktop.model.errors import Message
from egolink_desktop.model.progress import Progress
from egolink_desktop.study.file import Study
from egolink_desktop.ui.files import ask_folder, ask_save, named_suffixes
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.unsaved import store_typing
from egolink_desktop.ui.widgets import confirm, tell

_T = TypeVar("_T")


def on_study(study: Study, work: Callable[[Study, Progress], _T]) -> Callable[[Progress], _T]:
    """`work` for another thread, which needs a connection of its own."""
    path = study.path

    def run(progress: Progress) -> _T:
        with Study.open(path) as own:
            return work(own, progress)

    return run


def ask_to_export(
    parent: QWidget, study: Study, kind: str, annotator: str | None = None, **options: Any
) -> None:
    from egolink_desktop.operations.exporting.exports import EXPORTS, export

    def write(out: Path) -> None:
        def work(own: Study, progress: Progress) -> list[Message]:
            return export(own, kind, out, annotator, progress, **options)

        def done(notes: list[Message]) -> None:
            tell(parent, tr("Export"), "\n\n".join([tr("Wrote {path}.", path=out), *map(say, notes)]))

        run_job(parent, tr("Exporting…"), on_study(study, work), done)

    def write_into(folder: Path) -> None:
        if any(folder.iterdir()):
            text = tr("This folder is not empty. Files of the same name will be replaced.")
            confirm(parent, text, tr("Export"), lambda: write(folder), erases=True)
        else:
            write(folder)

    if not (suffixes := EXPORTS[kind].suffixes):
        ask_folder(parent, tr("Choose a folder to export into"), write_into)
    else:
        ask_save(
            parent,
            tr("Export"),
            "-".join(filter(None, (study.name, options.get("benchmark"), kind))),
            named_suffixes(suffixes),
            write,
        )


def export_menu(parent: QWidget, study: Study, shown: Callable[[], str | None]) -> QMenu:
    """A table or a figure is of the benchmark that is `shown`."""
    from egolink_desktop.operations.exporting.exports import EXPORTS

    def ask(kind: str) -> None:
        ask_to_export(parent, study, kind, benchmark=shown() if EXPORTS[kind].by_benchmark else None)

    menu = QMenu(parent)
    for kind, each in EXPORTS.items():
        menu.addAction(f"{say(each.title)}…", partial(ask, kind))
    return menu


def locate_in(folder: Path, parent: QWidget, study: Study, then: Callable[[], object]) -> None:
    def work(own: Study, progress: Progress) -> tuple[int, int]:
        from egolink_desktop.operations.importing.checking import locate_media

        return locate_media(own, folder, progress)

    def done(counts: tuple[int, int]) -> None:
        then()
        found, missing = counts
        text = tr("Clips found: {found}. Still missing: {missing}.", found=found, missing=missing)
        tell(parent, tr("Locate clips"), text)

    run_job(parent, tr("Looking for clips…"), on_study(study, work), done)


def ask_to_locate(parent: QWidget, study: Study, then: Callable[[], object]) -> None:
    title = tr("Choose a folder that has the clips somewhere inside")
    ask_folder(parent, title, lambda folder: locate_in(folder, parent, study, then))


def save_and_tell(parent: QWidget, station: Study) -> None:
    def work(own: Study, _: Progress) -> Path:
        from egolink_desktop.operations.design.sending import save_results

        return save_results(own)

    def done(path: Path) -> None:
        text = tr("Send this file to the organizer:\n\n{path}", path=path)
        confirm(
            parent,
            text,
            tr("Show the folder"),
            lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent)),
            no=tr("Close"),
        )

    store_typing(parent.window())
    run_job(parent, tr("Saving…"), on_study(station, work), done)
