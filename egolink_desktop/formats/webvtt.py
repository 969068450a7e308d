"""WebVTT and SubRip subtitles."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from egolink_desktop.formats.limits import MAX_FIELD_LENGTH
from egolink_desktop.formats.text import Reading, read_text
from egolink_desktop.formats.videos import clip_at, clip_ending
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.segments import SUBTITLES, Cue

_E3_FOLDERS = ("subtext", "subtex")
_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{2}(?:[.,]\d{1,3})?)"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
_TAG = re.compile(r"<[^<>\s][^<>]*>")
_WORD_TIME = re.compile(rf"<{_TIME}>")
_FLASH_SECONDS = 0.1
_ENDLESS_REFERENCE = re.compile(r"&#\d{10,};?")
_LANGUAGE = re.compile(r"(.+?)(?:\.([a-z]{2,3}(?:-[A-Za-z]{2,4})?))?", re.DOTALL)


def is_webvtt(path: Path) -> bool:
    return path.suffix.lower() in (".vtt", ".srt")


def _seconds(hours: str | None, minutes: str, seconds: str) -> float:
    return round(int(hours or 0) * 3600 + int(minutes) * 60 + float(seconds.replace(",", ".")), 3)


def _cues(path: Path, lane: str, reading: Reading) -> list[Cue]:
    text = read_text(path, reading)
    if text.strip() and "-->" not in text and not text.lstrip().startswith("WEBVTT"):
        reading.leave_out(UserError("not WebVTT or SubRip subtitles").at(path))
    lines = re.split(r"\r\n|\r|\n", text)
    cues = []
    for number, line in enumerate(lines, 1):
        if "-->" not in line:
            continue
        timing = _TIMING.fullmatch(line)
        span = timing and (_seconds(*timing.group(1, 2, 3)), _seconds(*timing.group(4, 5, 6)))
        if not span or span[1] < span[0]:
            cause = UserError("“{text}” is not a start followed by an end", text=line[:80])
            reading.leave_out(cause.at(path, Message("line {number}", number=number)))
            continue
        last = number
        while (
            last < len(lines)
            and lines[last]
            and "-->" not in lines[last]
            and (lines[last].strip() or last == number)
        ):
            last += 1
        written = "\n".join(lines[number:last])
        if len(written) > MAX_FIELD_LENGTH:
            place = Message("line {number}", number=number)
            cause = UserError(
                "{column} is longer than {limit} characters", column=place, limit=MAX_FIELD_LENGTH
            )
            reading.leave_out(cause.at(path))
        elif said := html.unescape(_ENDLESS_REFERENCE.sub("", _TAG.sub("", written))).strip():
            cues.append(Cue(lane, *span, said))
    return _unrolled(cues) if _WORD_TIME.search(text) else cues


def _unrolled(cues: Sequence[Cue]) -> list[Cue]:
    """In rolling captions, each cue begins with the line that the one before ended on."""
    kept: list[Cue] = []
    for cue in cues:
        first, *rest = [line.strip() for line in cue.text.splitlines()]
        repeats = (
            kept
            and first == kept[-1].text.splitlines()[-1]
            and (rest or cue.end - cue.start < _FLASH_SECONDS)
        )
        if lines := rest if repeats else [first, *rest]:
            kept.append(replace(cue, text="\n".join(lines)))
    return kept


def _clip(video: Path, known: Mapping[str, Clip]) -> Clip:
    if len(video.parents) > 2 and video.parents[1].name.lower() in _E3_FOLDERS:
        clip = clip_at(f"E3/{video.parent.name}/{video.name}")
        return known.get(clip.id) or Clip(clip.id, clip.source, clip.path, video.parents[2])
    return clip_ending(PurePosixPath(video.as_posix()), video.parent, known)


def read_webvtt(path: Path, bundle: Bundle, reading: Reading) -> None:
    """Adds to `bundle` the subtitles of the clip that the file's place names. A second language gets its own lane."""
    named = _LANGUAGE.fullmatch(path.stem)
    assert named is not None
    clip = _clip(path.resolve().with_name(f"{path.stem}.mp4"), reading.clips)
    if clip.id not in reading.clips:
        clip = _clip(path.resolve().with_name(f"{named[1]}.mp4"), reading.clips)
    bundle.clips.append(clip)
    earlier = bundle.cues.setdefault(clip.id, [])
    cues = _cues(path, f"{SUBTITLES} ({named[2]})" if earlier and named[2] else SUBTITLES, reading)
    seen = set(earlier)
    earlier.extend(cue for cue in cues if cue not in seen)
