from itertools import accumulate, combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtWidgets import QApplication

from egolink_desktop.media.overview import Waveform
from egolink_desktop.model.segments import Segment
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.timeline.lanes import WaveformLane
from egolink_desktop.ui.timeline.scale import FrameEdges, Scale, clock
from egolink_desktop.ui.timeline.segment_lane import ComparedLane, SegmentLane
from egolink_desktop.ui.timeline.view import Timeline
from tests.ui.annotate_driver import drag

seconds = st.floats(-2, 12)


@given(st.lists(st.floats(0.01, 0.5), min_size=1, max_size=30), seconds, seconds, seconds)
def test_every_edit_gives_whole_frames_at_a_variable_rate(gaps, one, other, to):
    *times, duration = accumulate(gaps, initial=0.0)
    edges = FrameEdges(times, duration)
    drawn = Segment("s", "c", "I", "sad", *edges.between(one, other))
    edits = (edges.with_start(drawn, to), edges.with_end(drawn, to), edges.moved(drawn, to - 5))
    for segment in (drawn, *edits, edges.stepped(drawn, 1), edges.stepped(drawn, -1)):
        assert segment.start < segment.end
        assert {segment.start, segment.end} <= {*times, duration}


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(1, 4)), max_size=12))
def test_no_segment_hides_another(spans):
    segments = [Segment(str(n), "c", "I", "sad", at, at + length) for n, (at, length) in enumerate(spans)]
    lane, scale = SegmentLane("I", segments), Scale(0, width=1200, duration=12, span=12)
    boxes = [lane.box(each, 0, scale) for each in segments]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert [lane.hit(box.center(), 0, scale).segment for box in boxes] == segments


def test_the_clock_carries_into_minutes():
    assert [clock(59.9996), clock(61.25, 2), clock(5, 0)] == ["1:00.000", "1:01.25", "0:05"]


@pytest.fixture
def timeline(show):
    timeline = show(Timeline())
    timeline.edges = FrameEdges(np.arange(1000) / 10, 100)
    timeline.set_duration(100)
    return timeline


def test_the_wheel_zooms_about_the_pointer_and_the_view_follows_the_playhead(timeline):
    at, before = QPointF(900, 40), timeline.scale.time_at(900)
    control = Qt.KeyboardModifier.ControlModifier
    turn = (QPoint(), QPoint(0, 1200), Qt.MouseButton.NoButton, control, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(timeline.viewport(), QWheelEvent(at, at, *turn))
    assert timeline.scale.span < 10
    assert timeline.scale.time_at(900) == pytest.approx(before)
    timeline.set_playhead(20)
    assert timeline.scale.start < 20 < timeline.scale.end
    timeline.horizontalScrollBar().setValue(50_000)
    timeline.set_playhead(20.1)
    assert timeline.scale.start == 50


def test_a_read_only_lane_proposes_no_edit(timeline, qtbot):
    timeline.set_lanes([ComparedLane("I", [Segment("s", "c", "I", "sad", 0, 50)])])
    with qtbot.assertNotEmitted(timeline.dragged), qtbot.assertNotEmitted(timeline.drawn):
        drag(timeline, QPoint(300, 40), QPoint(500, 40))
        drag(timeline, QPoint(1000, 40), QPoint(1100, 40))


def test_a_short_sound_is_drawn_at_its_time(timeline):
    lane, peaks = WaveformLane(), np.zeros(9000, np.float32)
    peaks[7000] = 1
    lane.show(Waveform(rate=100, peaks=peaks))
    timeline.set_lanes([lane])
    image, y = timeline.viewport().grab().toImage(), timeline.top_of(lane) + 6
    inked = [x for x in range(170, 1300) if image.pixelColor(x, y) != QColor(colours().field)]
    assert inked and all(abs(x - timeline.scale.x_of(70)) <= 2 for x in inked)


def test_a_moving_playhead_reuses_the_lanes_and_leaves_no_trace(timeline, monkeypatch):
    lane, painted = SegmentLane("I", [Segment("s", "c", "I", "sad", 10, 50)]), []
    timeline.set_lanes([lane])
    timeline.mark = 5
    QApplication.processEvents()
    with monkeypatch.context() as patch:
        patch.setattr(lane, "paint", lambda *_: painted.append(True))
        for time in (20, 100, 30):
            timeline.set_playhead(time)
            QApplication.processEvents()
    on_screen = timeline.screen().grabWindow(timeline.winId()).toImage()
    assert not painted
    assert on_screen == timeline.grab().toImage().convertToFormat(on_screen.format())
