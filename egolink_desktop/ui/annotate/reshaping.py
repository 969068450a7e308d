"""This module nudges, splits and merges segments, and plays across their edges."""

from dataclasses import replace

from egolink_desktop.model.ids import new_id
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.timeline.scale import Edge

_RUN_UP = 1.0  # seconds played on each side of a boundary


def nudge(editor: Editor, edge: Edge, frames: int) -> None:
    """Move one edge of the selected segment, and show the frame at that edge."""
    segment, edges = editor.target(), editor.timeline.edges
    if segment is None or edges is None:
        return
    before = getattr(segment, edge)
    moved = edges.with_edge(segment, edge, edges.snap(before, frames))
    if (getattr(moved, edge) - before) * frames > 0:
        editor.change(moved)
        segment = moved
    editor.player.pause()
    editor.player.seek(segment.start if edge == "start" else edges.snap(segment.end, -1))


def split(editor: Editor) -> None:
    """Split the selected segment, or else the current lane's, just before the frame that is shown."""
    selected, edges = editor.target(), editor.exact_edges()
    lane = editor.timeline.lane_of(editor.person)
    if edges is None or lane is None:
        return
    at = edges.frame_at(editor.player.position)[0]
    for segment in (selected, *lane.segments):
        # Imported times are rounded to the millisecond, and must not leave a sliver.
        if segment and segment.start + 0.001 < at < segment.end - 0.001:
            parts = [replace(segment, id=new_id(), start=at), replace(segment, end=at)]
            editor.document.replace([segment], parts)
            return


def merge_next(editor: Editor) -> None:
    """Join the person's next segment to the selected one, which keeps its emotion and gains the reason."""
    first = editor.target()
    lane = editor.timeline.lane_of(editor.person)
    if first is None or lane is None or first == lane.segments[-1]:
        return
    second = lane.segments[lane.segments.index(first) + 1]
    reason = " ".join(dict.fromkeys([first.reason, second.reason])).strip()
    end, degree = max(first.end, second.end), first.degree or second.degree
    editor.document.replace([first, second], [replace(first, end=end, degree=degree, reason=reason)])


def play_across(editor: Editor, edge: Edge) -> None:
    if segment := editor.target():
        at = getattr(segment, edge)
        editor.player.play_range(max(0.0, at - _RUN_UP), at + _RUN_UP)
