"""The annotator's page: clips, player, inspector and timeline."""

from PySide6.QtCore import QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from egolink_desktop.media.locate import find_media
from egolink_desktop.media.overview import Filmstrip, Waveform, filmstrip, waveform
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.segments import LabelSet
from egolink_desktop.study.clips import all_clips, get_clip
from egolink_desktop.study.file import Study
from egolink_desktop.study.segments import last_changed_clip, segment_counts
from egolink_desktop.ui.annotate.actions import labelling_actions, marking_actions
from egolink_desktop.ui.annotate.clip_list import ClipList
from egolink_desktop.ui.annotate.document import ClipDocument
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.annotate.lane_name import LaneNameField
from egolink_desktop.ui.jobs import Background
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.timeline.lanes import FilmstripLane, WaveformLane
from egolink_desktop.ui.timeline.scale import FrameEdges
from egolink_desktop.ui.widgets import button, column, empty_state, frame, label, row

_TOOLS = (
    ("in", "out", "add"),
    ("start", "end", "play", "loop", "delete"),
    ("undo", "redo"),
    ("zoom-out", "zoom-in", "fit"),
)


def _split(orientation: Qt.Orientation, *parts: tuple[QWidget, int, int]) -> QSplitter:
    """Each part comes with its size and its stretch."""
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for number, (widget, _, stretch) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(number, stretch)
    splitter.setSizes([size for _, size, _ in parts])
    return splitter


class AnnotatePage(QWidget):
    export_requested = Signal()
    locate_requested = Signal()

    def __init__(self, study: Study, annotator: str) -> None:
        super().__init__()
        self._study = study
        self._labels = LabelSet("annotator", annotator)
        self._media: Media | None = None
        self._documents: dict[str, ClipDocument] = {}
        self.clip = ""  # the open clip's id; empty only if the study has no clips
        clips = [clip.id for clip in all_clips(study)]
        if not clips:
            advice = tr("An organizer can import a folder of videos or E3’s labels into this study.")
            self.setLayout(column(empty_state("movie-open-outline", tr("No clips to annotate"), advice)))
            return
        self._place_key = f"annotate/{study.setting('study_id')}/{annotator.encode().hex()}"
        places = (QSettings().value(self._place_key), last_changed_clip(study, self._labels), clips[0])
        first = next(str(clip) for clip in places if clip in clips)

        self.clips = ClipList(clips, segment_counts(study, self._labels))
        self.player = PlayerPanel(time_bar=False)
        self.filmstrip, self.waveform = FilmstripLane(), WaveformLane()
        self._picture_job, self._sound_job = Background(self), Background(self)
        self.editor = Editor(self.player, [self.filmstrip, self.waveform], self._document(first))
        self.timeline, self.inspector = self.editor.timeline, self.editor.inspector
        self.lane_name = LaneNameField(self.editor)
        self._lay_out()

        self.clips.chosen.connect(self.open_clip)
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
        anywhere = (
            ("previous", tr("Previous clip"), "PgUp", lambda: clips.step(-1), False),
            ("next", tr("Next clip"), "PgDown", lambda: clips.step(1), False),
            ("search", tr("Search clips"), "Ctrl+F", self._search, True),
            ("export", tr("Export"), "Ctrl+E", self._export, False),
            ("escape", tr("Leave the field, cancel or deselect"), "Esc", editor.escape, True),
        )
        actions = [Action(i, title, (key,), run, while_typing=on) for i, title, key, run, on in anywhere]
        Keymap(self, tr("Clips"), actions)

        self.tools = {name: marking.button(name) for group in _TOOLS for name in group}
        self.tools["loop"].setCheckable(True)
        *editing, zooming = (row(*(self.tools[name] for name in group), spacing=0) for group in _TOOLS)
        self._advice = label(role="muted")
        self._advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        bar = row(*editing, (self._advice, 1), zooming, margin=3, spacing=14)
        below = frame(column(bar, (self.timeline, 1), margin=3, spacing=0), "card")
        self.export_button = button(tr("Export"), self._export, "tray-arrow-up")
        side = frame(column((clips, 1), self.export_button))
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        above = _split(across, (self.player, 820, 1), (self.inspector, 300, 0))
        work = _split(down, (above, 385, 1), (below, 290, 0))
        self.setLayout(column(_split(across, (side, 210, 0), (work, 1130, 1)), margin=8))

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
        self.reload_media()

    def reload_media(self) -> None:
        """Looks for the open clip's file again."""
        if not self.clip:
            return
        self._picture_job.cancel()
        self._sound_job.cancel()
        self.filmstrip.strip = self.timeline.edges = self.timeline.mark = None
        self.waveform.show(None)
        self.editor.fit_duration()
        self.timeline.set_playhead(0.0)
        self._show_state()
        self._media = find_media(get_clip(self._study, self.clip))
        self.player.open(self._media, self.clip)

    def _media_opened(self) -> None:
        index, media = self.player.index, self._media
        if index is None or media is None:
            return
        self.timeline.edges = FrameEdges(index.times, index.duration)
        self.editor.fit_duration()
        self.timeline.fit()
        self._show_state()
        # The player reports a damaged file itself, so here a failure only leaves a lane empty.
        self._picture_job.start(
            lambda progress: filmstrip(media, progress),
            self._show_pictures,
            lambda _: self._show_pictures(None),
        )
        self._sound_job.start(
            lambda progress: waveform(media, progress),
            lambda found: self._show_sound(found, tr("This clip has no sound.")),
            lambda _: self._show_sound(None, tr("The sound could not be read.")),
        )

    def _show_pictures(self, strip: Filmstrip | None) -> None:
        self.filmstrip.strip = strip
        self.timeline.viewport().update()

    def _show_sound(self, found: Waveform | None, otherwise: str) -> None:
        self.waveform.show(found, otherwise)
        self.timeline.viewport().update()

    def _show_state(self) -> None:
        document, selected = self.editor.document, self.editor.selected is not None
        playable, marking = self.timeline.edges is not None, self.timeline.mark is not None
        self.clips.set_count(document.clip, len(document.segments))
        for names, enabled in (
            (("in", "add"), playable),
            (("out",), marking),
            (("start", "end", "play", "loop"), playable and selected),
            (("delete",), selected),
            (("undo",), document.stack.canUndo()),
            (("redo",), document.stack.canRedo()),
        ):
            for name in names:
                self.tools[name].setEnabled(enabled)
        self.tools["loop"].setChecked(self.editor.looping)
        if selected:
            advice = tr("1–8 emotion  ·  Q W E degree  ·  R reason  ·  P person  ·  [ ] edges to this frame")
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
            self._picture_job.close()
            self._sound_job.close()
            self.player.close()
