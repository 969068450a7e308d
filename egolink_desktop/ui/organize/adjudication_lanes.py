"""This module draws the read-only lanes above the gold set: disagreements, everyone's segments and the proposal."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from egolink_desktop.model.segments import CAMERA_WEARER, Emotion, Segment
from egolink_desktop.scoring.agreement import Comparison
from egolink_desktop.ui.annotate.portraits import Portraits
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import Lane
from egolink_desktop.ui.timeline.scale import Scale
from egolink_desktop.ui.timeline.segment_lane import THINNEST, ComparedLane, HeadingLane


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
