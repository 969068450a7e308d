"""This module asks which kinds of data a study has. Each query stops at the first row that it finds."""

from egolink_desktop.study.file import Study


def has_items_of(study: Study, benchmark: str) -> bool:
    if study.benchmarks[benchmark].is_task:
        return bool(study.value("select exists (select 1 from tasks)"))
    return bool(study.value("select exists (select 1 from questions where benchmark = ?)", benchmark))


def has_clips(study: Study) -> bool:
    return bool(study.value("select exists (select 1 from clips)"))


def has_annotation(study: Study) -> bool:
    """Return whether the study has annotators, labels, or a video that no item shows and so is there to be labelled."""
    sql = """
        select case when exists (select 1 from people where role = 'annotator')
            or exists (select 1 from segment_changes) or exists (select 1 from note_changes) then 1
        else exists (
            select 1 from clips where rate is null
                and id not in (select clip from questions) and id not in (select clip from tasks)
        ) end"""
    return bool(study.value(sql))
