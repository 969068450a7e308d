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
    numbered = [(clip, place, cue) for clip, cues in by_clip.items() for place, cue in enumerate(cues)]
    with study.writing():
        delete_lanes(study, {(clip, cue.lane) for clip, _, cue in numbered})
        study.insert("cues", (_CUES.row(cue) | {"clip": clip, "position": n} for clip, n, cue in numbered))


def all_cues(study: Study) -> dict[tuple[str, str], list[Cue]]:
    found = defaultdict(list)
    for (clip,), cue in _CUES.beside(study, "clip", "cues", "true order by clip, position"):
        found[clip, cue.lane].append(cue)
    return found


def delete_lanes(study: Study, lanes: Iterable[Sequence[str]]) -> None:
    study.write_each("delete from cues where clip = ? and lane = ?", lanes)


def all_subtitles(study: Study) -> dict[str, list[Cue]]:
    found = defaultdict(list)
    for (clip,), cue in _CUES.beside(study, "clip", "cues", "lane like ? || '%'", SUBTITLES):
        found[clip].append(cue)
    return found
