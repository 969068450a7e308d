"""Telling work done in the window from what was imported, which has no author."""

from egolink_desktop.model.segments import LabelSet
from egolink_desktop.study.file import Study


def clips_worked_on(study: Study, labels: LabelSet) -> set[str]:
    """Merely opening a clip, which notes its length, is not work."""
    sql = """
        select clip from segment_changes where origin = ? and owner = ? and author != ''
        union select clip from note_changes where origin = ? and owner = ? group by clip
        having max(author != '')
            and max(first_person is not null or sentiment is not null or status != 'todo' or remark != '')"""
    return {clip for (clip,) in study.rows(sql, *(labels.origin, labels.name) * 2)}
