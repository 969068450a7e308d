"""How annotation is set up: the emotions, and which clips each annotator has."""

from collections.abc import Mapping, Sequence

from egolink_desktop.study.file import Study


def dealt_clips(study: Study) -> dict[str, list[str]]:
    """By annotator, in order."""
    dealt: dict[str, list[str]] = {}
    for annotator, clip in study.rows(
        "select annotator, clip from clip_assignments order by annotator, position"
    ):
        dealt.setdefault(annotator, []).append(clip)
    return dealt


def clips_to_annotate(study: Study) -> list[str]:
    """Frame lists are left out: they are there for their questions."""
    return [clip for (clip,) in study.rows("select id from clips where rate is null order by rowid")]


def clip_queue(study: Study, annotator: str) -> list[str]:
    """In a study where no clips were dealt, an annotator has them all."""
    if not study.settings.clips_dealt:
        return clips_to_annotate(study)
    sql = "select clip from clip_assignments where annotator = ? order by position"
    return [clip for (clip,) in study.rows(sql, annotator)]


def add_to_queues(study: Study, by_annotator: Mapping[str, Sequence[str]]) -> None:
    start = (study.value("select max(position) from clip_assignments") or 0) + 1
    if by_annotator:
        study.settings.clips_dealt = True
    study.insert(
        "clip_assignments",
        (
            {"annotator": annotator, "clip": clip, "position": position}
            for annotator, clips in by_annotator.items()
            for position, clip in enumerate(clips, start)
        ),
    )
