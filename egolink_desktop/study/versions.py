"""This module gives each item's version and each clip's fingerprint, which answers must match to count."""

from collections.abc import Collection, Mapping

from egolink_desktop.model.benchmarks import TRACK2
from egolink_desktop.model.clips import same_file
from egolink_desktop.model.items import ItemId
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.history import note_earlier
from egolink_desktop.study.items import item_clips


def item_versions(study: Study) -> dict[ItemId, str]:
    sql = "select benchmark, id, version from questions union all select ?, id, version from tasks"
    return {(benchmark, item): version for benchmark, item, version in study.rows(sql, TRACK2.name)}


def as_shown(study: Study, wanted: Collection[ItemId]) -> dict[ItemId, tuple[str, str, str | None]]:
    """Return the version, the clip and the clip's fingerprint of each of these items."""
    listed = "select json_extract(value, '$[0]'), json_extract(value, '$[1]') from json_each(?1)"
    sql = f"""
        select benchmark, item, version, clip, fingerprint from (
            select benchmark, id as item, version, clip from questions where (benchmark, id) in ({listed})
            union all select ?2, id, version, clip from tasks where (?2, id) in ({listed})
        ) join clips on clips.id = clip"""
    return {(row[0], row[1]): row[2:] for row in study.rows(sql, to_json(list(wanted)), TRACK2.name)}


def fingerprints(study: Study, *, of_items: bool = False) -> dict[str, str]:
    """Return the fingerprints of all clips that have one, or of just those that questions and tasks show."""
    shown = "and id in (select clip from questions union select clip from tasks)" if of_items else ""
    return dict(study.rows(f"select id, fingerprint from clips where fingerprint is not null {shown}"))


def _fingerprints_of(study: Study, clips: Collection[str]) -> dict[str, str | None]:
    sql = "select id, fingerprint from clips where id in (select value from json_each(?))"
    return dict(study.rows(sql, to_json(list(clips))))


def set_fingerprints(study: Study, by_clip: Mapping[str, str]) -> None:
    with study.writing():
        known = _fingerprints_of(study, by_clip).items()
        note_earlier(study, "fingerprints", {c: old for c, old in known if not same_file(old, by_clip[c])})
        study.write_each("update clips set fingerprint = ?2 where id = ?1", by_clip.items())


def clips_in_use(study: Study) -> set[str]:
    """Return the clips that labels or answers, a person's or a model's, rest on."""
    shown = item_clips(study)
    answered = study.rows("select distinct benchmark, item from answers where outcome is not 'missing'")
    sql = "select clip from segment_changes union select clip from note_changes where status != 'todo'"
    return {shown[item] for item in answered if item in shown}.union(study.column(sql))


def use_clips(study: Study, seen: Mapping[str, str | None]) -> None:
    """Note the files that someone is about to work on, by clip, unless earlier work rests on others."""
    known = _fingerprints_of(study, seen)
    new = {clip: own for clip, own in seen.items() if own and own != known[clip]}
    changed = {clip for clip, own in new.items() if not same_file(known[clip], own)}
    kept = changed and changed & clips_in_use(study)
    if noted := {clip: own for clip, own in new.items() if clip not in kept}:
        set_fingerprints(study, noted)
