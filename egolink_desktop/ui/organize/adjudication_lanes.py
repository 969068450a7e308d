"""This module sets each annotator's work beside the gold set: their segments in lanes, and their notes in a panel."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QWidget

from egolink_desktop.model.segments import CAMERA_WEARER, ClipNotes, Emotion, Segment
from egolink_desktop.scoring.agreement import Comparison
from egolink_desktop.ui.annotate.portraits import Portraits
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import Lane
from egolink_desktop.ui.timeline.scale import Scale
from egolink_desktop.ui.timeline.segment_lane import THINNEST, ComparedLane, HeadingLane
from egolink_desktop.ui.widgets import Line, Slot, column, frame, label, named, row, scrolled

_WIDTH = 84


class DisagreementLane(Lane):
    height = 20

    def __init__(self, spans: Sequence[tuple[float, float]]) -> None:
        self.title = tr("Disagreements: {count}", count=len(spans))
        self.spans = spans

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        area, ink = area.adjusted(0, 6, 0, -7), QColor(colours().bad)
        for start, end in self.spans:
            if end >= scale.start and start <= scale.end:
                left, right = scale.x_of(max(start, scale.start)), scale.x_of(min(end, scale.end))
                painter.fillRect(QRectF(left, area.top(), max(THINNEST, right - left), area.height()), ink)


class ProposalLane(ComparedLane):
    """This lane is drawn faintly, so that it is not taken for anyone's work."""

    def paint(self, painter: QPainter, area: QRectF, scale: Scale) -> None:
        painter.setOpacity(0.8)
        super().paint(painter, area, scale)


def comparison_lanes(found: Comparison, emotions: Sequence[Emotion], portraits: Portraits) -> list[Lane]:
    """Return, for each person, a lane from every annotator (even one who did not mark them) and the proposal."""
    marked: dict[str, dict[str, list[Segment]]] = defaultdict(lambda: defaultdict(list))
    for annotator, segments in found.marks.items():
        for segment in segments:
            identity = found.identities.get((annotator, segment.person), segment.person)
            marked[identity][annotator].append(segment)
    boxes = {
        (annotator, found.identities.get((annotator, person))): box
        for annotator, notes in found.notes.items()
        for person, box in notes.box_of.items()
    }
    lanes: list[Lane] = [DisagreementLane(found.disagreements)]
    for person in sorted(marked, key=lambda person: (person != CAMERA_WEARER, person)):
        words = dict.fromkeys(
            tr("{annotator}: “{words}”", annotator=annotator, words=each.person)
            for annotator, segments in marked[person].items()
            for each in segments
            if each.person != person
        )
        title = tr("I (camera wearer)") if person == CAMERA_WEARER else person
        lanes.append(HeadingLane(tr("Person"), "   ·   ".join([title, *words])))
        for annotator in found.marks:
            own, portrait = marked[person][annotator], portraits.source_of(boxes.get((annotator, person)))
            lanes.append(ComparedLane(annotator, own, tr("Nothing marked"), emotions, portrait))
        proposed = [each for each in found.proposal if each.person == person]
        lanes.append(ProposalLane(tr("Proposal"), proposed, tr("No majority"), emotions))
    return [*lanes, HeadingLane(tr("Gold"), tr("The adjudicated set: only the lanes below can be edited"))]


def _wording() -> dict[str, dict[object, str]]:
    return {
        "first_person": {None: "–", True: tr("Yes"), False: tr("No")},
        "sentiment": {None: "–", **{value: f"{value:+}" if value else "0" for value in range(-3, 4)}},
    }


def _line(title: QLabel, *cells: QWidget) -> QFrame:
    for cell in cells:
        cell.setFixedWidth(_WIDTH)
    return frame(row((title, 1), *cells, spacing=6))


class NotesPanel(QFrame):
    chosen = Signal(str, object)  # a field of `ClipNotes`, and its value

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._wording, self._gold = _wording(), ClipNotes()
        titles = {"first_person": tr("First-person"), "sentiment": tr("Sentiment")}
        self.choices = {field: named(QComboBox(), title) for field, title in titles.items()}
        for field, choice in self.choices.items():
            choice.addItems(list(self._wording[field].values()))
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.activated.connect(partial(self._choose, field))
        self._theirs = Slot()
        header = _line(label(tr("Clip"), "heading"), *(label(title, "muted") for title in titles.values()))
        gold = _line(label(tr("Gold"), "heading"), *self.choices.values())
        self.setLayout(column(header, self._theirs, gold, margin=12, spacing=5))

    def show_theirs(self, notes: Mapping[str, ClipNotes], proposed: ClipNotes) -> None:
        lines = []
        for who, said in [*notes.items(), (tr("Proposal"), proposed)]:
            cells = []
            for field, words in self._wording.items():
                disputed = len({getattr(each, field) for each in notes.values()}) > 1
                value = getattr(said, field)
                cells.append(label(words.get(value, str(value)), "warning" if disputed else ""))
            lines.append(_line(Line(who, "muted"), *cells))
        area = scrolled(column(*lines, None, spacing=3))
        area.setFixedHeight(min(len(lines), 5) * (lines[0].sizeHint().height() + 4))
        self._theirs.put(area)

    def show_gold(self, notes: ClipNotes) -> None:
        self._gold = notes
        for field, choice in self.choices.items():
            choice.setCurrentText(self._wording[field].get(getattr(notes, field), "–"))

    def _choose(self, field: str, index: int) -> None:
        self.show_gold(self._gold)  # until the choice is stored
        self.chosen.emit(field, list(self._wording[field])[index])
