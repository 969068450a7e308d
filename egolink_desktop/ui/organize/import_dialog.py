"""Choosing what to import and saying whose it is."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QListWidget, QWidget

from egolink_desktop.formats.detect import importable
from egolink_desktop.formats.fields import Unclear
from egolink_desktop.formats.tables import read_tables
from egolink_desktop.formats.text import Reading
from egolink_desktop.model.errors import UserError
from egolink_desktop.operations.importing.files import BadRows, ImportOptions, ImportSummary, import_files
from egolink_desktop.study.file import Study
from egolink_desktop.ui.files import ask_files, ask_folder
from egolink_desktop.ui.jobs import Background, run_job
from egolink_desktop.ui.organize.match_fields import FieldMatcher
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import Slot, button, column, icon_button, label, named, row

_ENCODINGS = ("utf-8", "gb18030", "cp1252", "big5", "shift_jis")
_BAD_ROWS_HEIGHT = 110


class ImportDialog(QDialog):
    """It stays open on a mistake, so that the user can put it right and try again."""

    imported = Signal(ImportSummary)

    def __init__(self, parent: QWidget, study: Study, paths: Sequence[Path] = ()) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Import"))
        self.resize(900, 630)
        self._study = study
        self._background = Background(self)
        self.matching = Slot()
        self.paths = named(QListWidget(), tr("Files and folders"))
        self.paths.setMaximumHeight(100)
        self.whose = named(QComboBox(), tr("These are"))
        self.whose.addItem(tr("Benchmark files, videos or people’s responses"), "")
        self.whose.addItem(tr("A model’s run"), "model")
        self.whose.addItem(tr("An annotator’s segments"), "annotator")
        self.whose.addItem(tr("The questions of another benchmark"), "benchmark")
        self.owner = named(QLineEdit(placeholderText=tr("Name")), tr("Name"))
        self.owner.setEnabled(False)
        self.whose.currentIndexChanged.connect(self._follow_kind)
        self.media = named(QLineEdit(placeholderText=tr("Beside the files")), tr("Clips’ folder"))
        browse = icon_button("folder-outline", tr("Choose the clips’ folder"), self._ask_media)
        self.encoding = named(QComboBox(), tr("Text encoding"))
        self.encoding.addItem(tr("Automatic"), None)
        for encoding in _ENCODINGS:
            self.encoding.addItem(encoding, encoding)
        form = QFormLayout()
        form.addRow(tr("These are"), row((self.whose, 2), (self.owner, 1)))
        form.addRow(
            tr("Clips’ folder"), row((self.media, 1), browse, label(tr("Text encoding")), self.encoding)
        )
        self.problem = label(role="bad", wrap=True)
        self.bad_rows = named(QListWidget(), tr("Rows that cannot be imported"))
        self.bad_rows.setMaximumHeight(_BAD_ROWS_HEIGHT)
        self.bad_rows.setWordWrap(True)
        self.skip_button = button(tr("Import the rest"), lambda: self._import(skip_bad_rows=True))
        self._offer_skipping([])
        self.paths.model().rowsInserted.connect(lambda: self._offer_skipping([]))
        self.files_button = button(
            tr("Add files…"), lambda: ask_files(self, tr("Import"), self._add), "file-plus-outline"
        )
        self.folder_button = button(
            tr("Add a folder…"),
            lambda: ask_folder(self, tr("Import"), lambda path: self._add([path])),
            "folder-plus-outline",
        )
        remove = button(tr("Remove"), self._remove)
        self.import_button = button(tr("Import"), self._import, role="primary")
        self.import_button.setDefault(True)
        self._about = label(tr("It reads {formats}.", formats=say(importable())), "muted", wrap=True)
        self.setLayout(
            column(
                row((self.paths, 1), column(self.files_button, self.folder_button, remove, None, spacing=4)),
                form, self._about, (self.matching, 1), self.problem, self.bad_rows,
                row(None, button(tr("Cancel"), self.reject), self.skip_button, self.import_button),
                margin=16, spacing=8,
            )
        )  # fmt: skip
        self._add(paths)

    def _add(self, paths: Sequence[Path]) -> None:
        self.paths.addItems([str(path) for path in paths])
        self._follow_kind()

    def done(self, result: int) -> None:
        self._background.close()
        super().done(result)

    def _follow_kind(self) -> None:
        whose, known = self.whose.currentData(), self._study.settings.benchmarks
        self.owner.setEnabled(whose in ("model", "annotator"))
        self._about.setVisible(whose != "benchmark")
        if whose != "benchmark":
            self._background.cancel()
            self.matching.put(None)
        elif self.paths.count() and not self.matching.held:
            path, reading = Path(self.paths.item(0).text()), Reading(self.encoding.currentData())
            self._background.start(
                lambda _: read_tables(path, reading)[0],
                lambda table: self.matching.put(FieldMatcher(table, known)),
                self._failed,
            )

    def _remove(self) -> None:
        self.paths.takeItem(self.paths.currentRow())
        self.matching.put(None)
        self._follow_kind()

    def _ask_media(self) -> None:
        ask_folder(self, tr("Choose the clips’ folder"), lambda path: self.media.setText(str(path)))

    def _offer_skipping(self, rows: Sequence[str]) -> None:
        self.bad_rows.clear()
        self.bad_rows.addItems(rows)
        self.bad_rows.setVisible(bool(rows))
        self.skip_button.setVisible(bool(rows))

    def _import(self, *, skip_bad_rows: bool = False) -> None:
        self._offer_skipping([])
        paths = [Path(self.paths.item(place).text()) for place in range(self.paths.count())]
        whose, owner, media = self.whose.currentData(), self.owner.text().strip(), self.media.text().strip()
        described = self.matching.held.description() if isinstance(self.matching.held, FieldMatcher) else None
        if not paths or (whose and not (described.name if described else owner)):
            self.problem.setText(tr("Give a name.") if paths else tr("Add a file or a folder first."))
            return
        options = ImportOptions(
            media=Path(media).expanduser() if media else None,
            model=owner if whose == "model" else None,
            annotator=owner if whose == "annotator" else None,
            encoding=self.encoding.currentData(),
            skip_bad_rows=skip_bad_rows,
            benchmark=described,
        )
        study_path = self._study.path
        run_job(
            self,
            tr("Importing…"),
            lambda progress: import_files(study_path, paths, options, progress),
            self._done,
            self._failed,
        )

    def _done(self, summary: ImportSummary) -> None:
        self.imported.emit(summary)
        self.accept()

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        if isinstance(error, Unclear) and not self.matching.held:
            self.whose.setCurrentIndex(self.whose.findData("benchmark"))
            cause = tr("Name the benchmark, and check which column holds what.")
        elif isinstance(error, BadRows):
            self._offer_skipping([say(each) for each in error.rows])
            cause = tr("Rows to mend or leave out: {count}.", count=len(error.rows))
        else:
            cause = say(error.message)
        self.problem.setText(tr("Nothing was imported. {cause}", cause=cause))
