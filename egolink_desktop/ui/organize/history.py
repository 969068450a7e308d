"""This module shows what was done to the study, and the files that it came from."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from egolink_desktop.importing.files import ImportSummary, remove_source
from egolink_desktop.importing.source_list import ListedSource, list_sources
from egolink_desktop.model.history import Entry
from egolink_desktop.report.history import narrator_of
from egolink_desktop.report.history_details import entry_paragraphs
from egolink_desktop.scoring.effects import history_of
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import tab_widget, text_view
from egolink_desktop.ui.jobs import Done, run_job
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.table import Listing, Table
from egolink_desktop.ui.text import name, say, say_paragraphs, tr
from egolink_desktop.ui.widgets import Slot, column, confirm, label, row, split, waiting_state


def local_time(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}" if stamp else tr("Unknown")


class HistoryView(QWidget):
    """This view lists the changes, newest first, with the chosen one's details and effect on the scores."""

    def __init__(self, study: Study, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._study, self._narrator = study, narrator_of(study)
        self.table = Listing(tr("History"), (tr("When"), tr("Scores"), tr("What")), self._cells)
        self.table.on_selection(self._show)
        self.details = text_view(tr("Details"))
        self.setLayout(column(split("history", Qt.Orientation.Vertical, (self.table, 3), (self.details, 2))))
        self.table.show_entries(entries[::-1])

    def _cells(self, entry: Entry) -> Sequence[str]:
        return local_time(entry.at), tr("Moved") if entry.moves else "", say(self._narrator.summary(entry))

    def _show(self) -> None:
        if entry := self.table.entry:
            self.details.setPlainText(say_paragraphs(*entry_paragraphs(self._study, self._narrator, entry)))


def _source_cells(listed: ListedSource) -> tuple[str, ...]:
    source, gave = listed.source, ", ".join(map(name, listed.kinds))
    return source.name, local_time(source.at), (source.sha256 or tr("Unknown"))[:12], gave


class SourcesView(QWidget):
    removed = Signal(ImportSummary)

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study, self._sources = study, list_sources(study)
        rows = [_source_cells(each) for each in self._sources]
        self.table = Table(tr("Sources"), (tr("File"), tr("Imported"), "SHA-256", tr("Gave")), rows)
        remove = Action("remove", tr("Remove this source…"), ("Ctrl+Del",), self._preview, "delete-outline")
        button = Keymap(self, tr("Sources"), [remove]).text_button("remove")
        button.setEnabled(False)
        self.table.on_selection(lambda: button.setEnabled(self.table.chosen is not None))
        about = label(tr("To mend one, change its file and import it again."), "muted")
        self.setLayout(column((self.table, 1), row(about, None, button)))

    def _remove(self, chosen: ListedSource, then: Done[ImportSummary], *, dry_run: bool) -> None:
        work = on_study(self._study, lambda own, _: remove_source(own, chosen.source, dry_run=dry_run))
        run_job(self, tr("Reading…"), work, then)

    def _preview(self) -> None:
        if chosen := self.table.chosen_from(self._sources):
            self._remove(chosen, partial(self._ask_to_remove, chosen), dry_run=True)

    def _ask_to_remove(self, chosen: ListedSource, summary: ImportSummary) -> None:
        question = tr("Remove {name} from the study? This would follow:", name=chosen.source.name)
        text = "\n\n".join([question, *map(say, (*summary.lines(), *summary.moves))])
        remove = partial(self._remove, chosen, self.removed.emit, dry_run=False)
        confirm(self, text, tr("Remove"), remove, erases=True)


class HistorySection(Section):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self._history, self._sources = Slot(), Slot()
        self.tabs = tab_widget(tr("History"), {tr("Changes"): self._history, tr("Sources"): self._sources})
        self.tabs.setUsesScrollButtons(False)
        about = tr("Everything that was done to the study, and the files that it came from.")
        self.lay_out(tr("History"), about, (self.tabs, 1))
        self._refresh()

    def _refresh(self) -> None:
        sources = SourcesView(self.study)
        sources.removed.connect(self._refresh)
        self._sources.put(sources)
        self._history.put(waiting_state(tr("Reading…")))
        self.load(history_of, lambda found: self._history.put(HistoryView(self.study, found)))
