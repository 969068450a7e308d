"""This module shows annotators the gold lanes beside their own once they have finished a training clip."""

from egolink_desktop.annotating.codebook import gold_to_show
from egolink_desktop.model.grouping import grouped
from egolink_desktop.scoring.agreement import training_of
from egolink_desktop.ui.annotate.editor import Editor
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.timeline.compared_lanes import ComparedLane, HeadingLane
from egolink_desktop.ui.timeline.lanes import Lane


def show_gold(editor: Editor) -> str:
    """Show the gold lanes and return the feedback, or return "" if the annotator may not see gold yet."""
    study, labels, clip = editor.labelling.study, editor.labelling.labels, editor.document.clip
    if (earned := gold_to_show(study, labels, clip)) is None:
        return ""
    gold, notes = earned
    lanes: list[Lane] = [
        ComparedLane(person, own, "", editor.emotions, editor.portraits.source_of(notes.box_of.get(person)))
        for person, own in grouped(gold, lambda each: each.person).items()
    ]
    said = tr("Sentiment {level}", level=notes.sentiment) if notes.sentiment is not None else ""
    heading = HeadingLane(tr("Gold"), said if gold else f"{tr('Nothing marked')}   {said}")
    editor.compare_with([heading, *lanes, HeadingLane(tr("Yours"), "")])
    editor.timeline.reveal_span(top := editor.timeline.top_of(heading), top + editor.timeline.height())
    result = training_of(study, labels.name, clip)
    score = tr(
        "Gold segments that you found: {matched} of {gold}. Others that you marked: {extra}.",
        matched=result.matched,
        gold=result.gold,
        extra=result.given - result.matched,
    )
    return " ".join([*[score] * result.clips, tr("Compare the lanes, then finish again to go on.")])
