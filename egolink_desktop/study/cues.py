"""This module stores subtitles and other read-only lanes of text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from egolink_desktop.model.segments import SUBTITLES, Cue
from egolink_desktop.study.file import Study
from egolink_desktop.study.stored import Stored

_CUES = Stored(Cue)


def get_cues(study: Study, clip: str) -> list[Cue]:
    return _CUES.select(study, "cues", "clip = ? order by lane, start, position", clip)


def put_cues(study: Study, by_clip: Mapping[str, Sequence[Cue]]) -> None:
    with study.writing():
        lanes = {(clip, cue.lane) for clip, cues in by_clip.items() for cue in cues}
        delete_lanes(study, lanes)
        study.insert(
            "cues",
            (
                _CUES.row(cue) | {"clip": clip, "position": position}
                for clip, cues in by_clip.items()
                for position, cue in enumerate(cues)
            ),
        )


def all_cues(study: Study) -> dict[tuple[str, str], list[Cue]]:
    found = defaultdict(list)
    for clip, *fields in study.rows(
        f"select clip, {_CUES.columns('cues')} from cues order by clip, position"
    ):
        cue = _CUES.read(fields)
        found[clip, cue.lane].append(cue)
    return found


def delete_lanes(study: Study, lanes: Iterable[Sequence[str]]) -> None:
    study.write_each("delete from cues where clip = ? and lane = ?", lanes)


def all_subtitles(study: Study) -> dict[str, list[Cue]]:
    sql = f"select clip, {_CUES.columns('cues')} from cues where lane like ? || '%'"
    found = defaultdict(list)
    for clip, *fields in study.rows(sql, SUBTITLES):
        found[clip].append(_CUES.read(fields))
    return found
