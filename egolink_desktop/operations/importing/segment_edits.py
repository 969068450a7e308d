"""Finding what a file of labels changes on one clip: by comparing it with what it began from, and with the present."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from egolink_desktop.model.segments import CAMERA_WEARER, Segment
from egolink_desktop.study.file import new_id
from egolink_desktop.study.segments import Version

Content = tuple[Any, ...]  # person, emotion, start and end in milliseconds, degree, reason
_ALIKE = 3  # of `_likeness`, at which a row is another's mended form


def _plain(text: str) -> str:
    """As it comes back from any format."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(re.sub("[\0-\x1f\ufffe\uffff]", " ", unicodedata.normalize("NFC", text)).split())


def content_of(segment: Segment) -> Content:
    _, person, emotion, start, end, degree, reason = segment.content
    person = CAMERA_WEARER if person == CAMERA_WEARER.lower() else person
    return _plain(str(person)), emotion, start, end, degree, _plain(str(reason))


def _overlap(one: Content, other: Content) -> bool:
    return bool(one[2:4] == other[2:4] or (one[2] < other[3] and other[2] < one[3]))


def _likeness(one: Content, other: Content) -> int:
    return sum(a == b and a not in (None, "") for a, b in zip(one, other, strict=True)) + _overlap(one, other)


def _are_twins(one: Content, other: Content) -> bool:
    """Whether both would be one display marked twice."""
    return one[0] == other[0] and _overlap(one, other) and (one[1] == other[1] or one[2:4] == other[2:4])


@dataclass
class Edits:
    changed: list[tuple[Segment | None, Segment | None]] = field(default_factory=list)  # old and new
    outranked: int = 0  # rows that lost to later work in the window


@dataclass(frozen=True)
class _Rival:
    """A segment that a new row may be the mended form of."""

    content: Content
    segment: Segment | None  # None where the window has the last word
    was_given: bool  # by the file, which so removes it if no row takes its place


def edits(
    rows: Sequence[Segment],
    base: Sequence[Content],
    past: Sequence[Version],
    *,
    is_export: bool,
    is_version: bool,
) -> Edits:
    """`base` is what the file gave before, or was exported with. `past` is every change to the clip's segments.

    A file that `is_version` restates most of what another gave, so its other rows are mended rather than new.
    """
    last = {each.segment.id: each for each in past}
    lineage = {content_of(each.segment): last[each.segment.id] for each in past}
    given, by_content = Counter(map(content_of, rows)), {content_of(row): row for row in rows}
    unstated, spare = Counter(given), {}
    for each in (each for each in last.values() if not each.deleted):
        unstated[content := content_of(each.segment)] -= 1
        if unstated[content] < 0:
            spare[each.segment.id] = each
    added, rivals = list(((given - Counter(base)) & unstated).elements()), []
    for content in (Counter(base) - given).elements():
        same = next((each for each in spare.values() if content_of(each.segment) == content), None)
        if found := same or lineage.get(content):
            is_free = spare.pop(found.segment.id, None) and (not found.author or (same and is_export))
            if is_free or found.author:
                rivals.append(_Rival(content, found.segment if is_free else None, True))
    rivals += [
        _Rival(content_of(each.segment), None if each.author else each.segment, False)
        for each in spare.values()
    ]

    def may_pair(content: Content, rival: _Rival) -> bool:
        loosely = rival.was_given or (is_version and rival.segment is not None)
        return _are_twins(content, rival.content) or (loosely and _likeness(content, rival.content) >= _ALIKE)

    found_edits, unpaired, unmatched = Edits(), dict(enumerate(added)), dict(enumerate(rivals))
    pairs = [
        (not rival.was_given, -_likeness(content, rival.content), at, to)
        for at, content in unpaired.items()
        for to, rival in unmatched.items()
        if may_pair(content, rival)
    ]
    for *_, at, to in sorted(pairs):
        if at in unpaired and to in unmatched:
            row, old = by_content[unpaired.pop(at)], unmatched.pop(to).segment
            found_edits.outranked += old is None
            found_edits.changed += [(old, replace(row, id=old.id))] if old else []
    for content in unpaired.values():
        if (
            not is_export
            and not base
            and content in lineage
            and lineage[content].author
            and content not in map(content_of, (each.segment for each in last.values() if not each.deleted))
        ):
            found_edits.outranked += 1  # it was here once, and the window has changed or deleted it
        else:
            found_edits.changed.append((None, replace(by_content[content], id=new_id())))
    found_edits.changed += [
        (each.segment, None) for each in unmatched.values() if each.was_given and each.segment
    ]
    return found_edits
