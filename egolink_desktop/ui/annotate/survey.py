"""This module reads all of an annotator's work in the background, and keeps the queue and table in step with it."""

from PySide6.QtCore import QObject, QTimer

from egolink_desktop.annotating.document import ClipDocument
from egolink_desktop.annotating.finding import Finder
from egolink_desktop.annotating.gaps import finished_with_gaps, gaps
from egolink_desktop.annotating.pace import seconds_a_clip
from egolink_desktop.model.progress import Progress
from egolink_desktop.study import Study
from egolink_desktop.ui.annotate.clip_list import ClipList
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.annotate.review import SegmentTable
from egolink_desktop.ui.jobs import Background
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.text import term


class Survey(QObject):
    def __init__(self, editor: Editor, clips: ClipList, table: SegmentTable) -> None:
        super().__init__(editor)
        self._editor, self._clips, self._table = editor, clips, table
        self._reading, self._timing = Background(self), Background(self)
        self._edited: dict[str, ClipDocument] = {}  # clips that changed before the reading finished
        self._refill = QTimer(self, singleShot=True, interval=0)
        self._refill.timeout.connect(table.fill)
        labels, shown = editor.labelling.labels, {each.name: term(each.name) for each in editor.emotions}

        def read(study: Study, _: Progress) -> tuple[Finder, set[str]]:
            finder = Finder.of(study, labels, shown)
            return finder, finished_with_gaps(study, labels, finder.segments_on)

        self._reading.start(on_study(editor.labelling.study, read), self._show_results)
        editor.labelling.watchers.append(self._follow)
        clips.searched.connect(table.fill)
        self._measure_pace()

    def close(self) -> None:
        watchers = self._editor.labelling.watchers
        watchers[:] = (each for each in watchers if each != self._follow)
        self._refill.stop()
        self._reading.close()
        self._timing.close()

    def _show_results(self, found: tuple[Finder, set[str]]) -> None:
        self._table.finder = finder = found[0]
        self._clips.set_index(finder.clips_with, found[1])
        for document in self._edited.values():
            self._follow(document, "")
        self._table.fill()

    def _follow(self, document: ClipDocument, touched: str | None) -> None:
        clip, notes, clips = document.clip, document.notes, self._clips
        if clip in clips.model.notes:
            if notes.status != clips.model.notes[clip].status:
                self._measure_pace()
            has_gaps = notes.status == "done" and bool(gaps(notes, document.segments.values()))
            clips.show_work(clip, notes, len(document.segments), has_gaps)
        if not self._table.finder:
            self._edited[clip] = document
        elif touched is not None:
            self._table.finder.update(clip, document.segments.values())
            self._refill.start()

    def _measure_pace(self) -> None:
        study, code = self._editor.labelling.study, self._editor.labelling.labels.name
        self._timing.start(on_study(study, lambda own, _: seconds_a_clip(own, code)), self._clips.show_pace)
