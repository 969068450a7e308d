"""The annotator's page: clips, player, inspector and timeline."""

from PySide6.QtCore import QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QWidget

from egolink_desktop.media.locate import find_media
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.segments import LabelSet
from egolink_desktop.study.annotation import clip_queue
from egolink_desktop.study.clips import get_clip
from egolink_desktop.study.cues import get_cues
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import all_notes
from egolink_desktop.study.segments import last_changed_clip, segment_counts
from egolink_desktop.ui.annotate.actions import labelling_actions, marking_actions
from egolink_desktop.ui.annotate.clip_list import ClipList
from egolink_desktop.ui.annotate.document import ClipDocument
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.annotate.lane_name import LaneNameField
from egolink_desktop.ui.annotate.media_lanes import MediaLanes
from egolink_desktop.ui.annotate.queue_work import QueueWork
from egolink_desktop.ui.annotate.rules import RulesPage
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.player.preparer import AFTER_PAINTING_MS
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.timeline.scale import FrameEdges
from egolink_desktop.ui.widgets import Line, column, empty_state, frame, row, split

_TOOLS = (
    ("in", "out", "add"),
    ("start", "end", "play", "loop", "split", "merge", "delete"),
    ("undo", "redo"),
    ("zoom-out", "zoom-in", "fit"),
)


class AnnotatePage(QWidget):
    export_requested = Signal()
    locate_requested = Signal()

    def __init__(self, study: Study, annotator: str) -> None:
        super().__init__()
        self._study = study
        self._labels = LabelSet("annotator", annotator)
        self._media: Media | None = None
        self._documents: dict[str, ClipDocument] = {}
        self.clip = ""  # the open clip's id; empty only if the queue is
        clips = clip_queue(study, annotator)
        if not clips:
            advice = tr("An organizer can import clips into this study, or deal some to you.")
            self.setLayout(column(empty_state("movie-open-outline", tr("No clips to annotate"), advice)))
            return
        self._place_key = f"annotate/{study.settings.study_id}/{annotator.encode().hex()}"
        places = (QSettings().value(self._place_key), last_changed_clip(study, self._labels), clips[0])
        first = next(str(clip) for clip in places if clip in clips)

        self.clips = ClipList(clips, segment_counts(study, self._labels), all_notes(study, self._labels))
        self.player = PlayerPanel(time_bar=False)
        self.editor = Editor(self.player, [], self._document(first))
        self.lanes = MediaLanes(self.editor, self.player)
        self.work = QueueWork(study, self._labels, self.clips, self.editor)
        self.timeline, self.inspector = self.editor.timeline, self.editor.inspector
        self.lane_name = LaneNameField(self.editor)
        self._looking_ahead = QTimer(self, singleShot=True, interval=AFTER_PAINTING_MS)
        self._looking_ahead.timeout.connect(self._look_ahead)
        self._lay_out()

        self.clips.chosen.connect(self.open_clip)
        self.work.clip_wanted.connect(self.open_clip)
        self.editor.shown.connect(self._show_state)
        self.timeline.seek_requested.connect(self.player.seek)
        self.timeline.lane_activated.connect(self.lane_name.open)
        self.player.position_changed.connect(self.timeline.set_playhead)
        self.player.opened.connect(self._media_opened)
        self.player.locate_requested.connect(self.locate_requested)
        self.open_clip(first)

    def _lay_out(self) -> None:
        clips, editor = self.clips, self.editor
        marking = Keymap(self, tr("Timeline"), marking_actions(editor))
        rename = Action("rename", tr("Rename the lane’s person"), ("F2",), self.lane_name.open)
        Keymap(self, tr("Labels"), [*labelling_actions(editor), rename])
        Keymap(self, tr("Show or hide lanes"), self.lanes.actions())
        general = Keymap(
            self,
            tr("Clips"),
            [
                Action("previous", tr("Previous clip"), ("PgUp",), lambda: clips.step(-1)),
                Action("next", tr("Next clip"), ("PgDown",), lambda: clips.step(1)),
                Action("search", tr("Search clips"), ("Ctrl+F",), self._search, while_typing=True),
                Action("filter", tr("Filter by the next status"), ("Alt+Q",), clips.next_filter),
                Action("export", tr("Export"), ("Ctrl+E",), self._export, "tray-arrow-up"),
                Action(
                    "rules",
                    tr("Rules"),
                    ("F3",),
                    lambda: RulesPage(self).open(),
                    "book-open-outline",
                    while_typing=True,
                ),
                Action(
                    "escape",
                    tr("Leave the field, cancel or deselect"),
                    ("Esc",),
                    editor.escape,
                    while_typing=True,
                ),
            ],
        )

        self.tools = {name: marking.button(name) for group in _TOOLS for name in group}
        self.tools["loop"].setCheckable(True)
        *editing, zooming = (row(*(self.tools[name] for name in group), spacing=0) for group in _TOOLS)
        self._advice = Line(role="muted")
        bar = row(*editing, (self._advice, 1), self.lanes.menu_button(), zooming, margin=3, spacing=14)
        below = frame(column(bar, (self.timeline, 1), margin=3, spacing=0), "card")
        self.export_button = general.text_button("export")
        extras = row(general.text_button("rules"), self.export_button, spacing=4)
        side = frame(column((clips, 1), self.work, extras, spacing=6))
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        watching = frame(column(self.work.banner, (self.player, 1), spacing=4))
        above = split("annotate/inspector", across, (watching, 790), (self.inspector, 300))
        work = split("annotate/timeline", down, (above, 385), (below, 280))
        self.setLayout(column(split("annotate/clips", across, (side, 240), (work, 1100)), margin=8))

    def _document(self, clip: str) -> ClipDocument:
        """A clip that was edited keeps its undo history while the page is open."""
        self._documents = {key: each for key, each in self._documents.items() if each.stack.count()}
        if clip not in self._documents:
            self._documents[clip] = ClipDocument(self._study, self._labels, self._labels.name, clip)
        return self._documents[clip]

    def open_clip(self, clip: str) -> None:
        try:
            self.editor.finish_typing()
            if clip == self.clip:
                return
            document = self._document(clip)
        except UserError:
            QTimer.singleShot(0, self, lambda: self.clips.set_current(self.clip))
            raise
        self.clip = clip
        QSettings().setValue(self._place_key, clip)
        self.clips.set_current(clip)
        self.editor.open(document)
        self.work.begin_clip()
        self.reload_media()

    def reload_media(self) -> None:
        """Looks for the open clip's file again."""
        if not self.clip:
            return
        self.timeline.edges = self.timeline.mark = None
        self.editor.fit_duration()
        self.timeline.set_playhead(0.0)
        self._show_state()
        self._media = find_media(get_clip(self._study, self.clip))
        self.player.open(self._media, self.clip)
        self.lanes.begin_clip(get_cues(self._study, self.clip))
        self._looking_ahead.start()

    def _look_ahead(self) -> None:
        upcoming = (find_media(get_clip(self._study, clip)) for clip in self.clips.likely_next())
        self.player.prepare([media for media in upcoming if media], self.lanes.analyses())

    def _media_opened(self) -> None:
        index, media = self.player.index, self._media
        if index is None or media is None:
            return
        self.timeline.edges = FrameEdges(index.times, index.duration)
        self.editor.fit_duration()
        self.timeline.fit()
        self._show_state()
        self.lanes.analyse(media)
        self.work.learn_length()

    def _show_state(self) -> None:
        document, selected = self.editor.document, self.editor.selected is not None
        playable, marking = self.timeline.edges is not None, self.timeline.mark is not None
        self.clips.model.set_count(document.clip, len(document.segments))
        for names, enabled in (
            (("in", "add"), playable),
            (("out",), marking),
            (("start", "end", "play", "loop", "split", "merge"), playable and selected),
            (("delete",), selected),
            (("undo",), document.stack.canUndo()),
            (("redo",), document.stack.canRedo()),
        ):
            for name in names:
                self.tools[name].setEnabled(enabled)
        self.tools["loop"].setChecked(self.editor.looping)
        if selected:
            advice = tr("Q W E degree  ·  R reason  ·  P person  ·  [ ] edges to this frame")
        elif marking:
            advice = tr("Go to the last frame, then press an emotion’s key or O. Esc cancels.")
        else:
            advice = tr("Drag along a lane, or press I where an emotion starts.") if playable else ""
        self._advice.setText(advice)

    def _search(self) -> None:
        self.clips.search.setFocus()
        self.clips.search.selectAll()

    def _export(self) -> None:
        self.editor.finish_typing()
        self.export_requested.emit()

    def showEvent(self, event: QShowEvent) -> None:
        if self.clip and not event.spontaneous():
            self.timeline.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.clip:
            return
        try:
            QGuiApplication.inputMethod().commit()
            self.lane_name.commit()
            self.inspector.commit()
        finally:
            self._looking_ahead.stop()
            self.lanes.close()
            self.player.close()
