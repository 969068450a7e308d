"""Storing the segments, clip notes and text lanes of an import."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from typing import Any, cast

from egolink_desktop.formats.e3 import unstated_status
from egolink_desktop.formats.owners import owner_named
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.errors import Message
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.segments import GOLD, IMPORTED, ClipNotes, Cue, LabelSet, Segment
from egolink_desktop.operations.importing.giving import Giving, Rows
from egolink_desktop.operations.importing.segment_edits import content_of, edits
from egolink_desktop.study import cues, notes, people, segments
from egolink_desktop.study.authorship import clips_worked_on
from egolink_desktop.study.file import Study, new_ids
from egolink_desktop.study.history import RowChange
from egolink_desktop.study.sources import Key
from egolink_desktop.study.stamps import Exported, exported_as


def set_called(study: Study, name: str) -> LabelSet:
    """What `--annotator` means. "gold" and "imported" need their brackets only if somebody has that code."""
    name = name.strip()
    if name.lower() in (GOLD.origin, IMPORTED.origin) and not people.known_code(study, name):
        name = f"({name})"
    return owner_named(name)


def _enrolled(study: Study, labels: LabelSet) -> LabelSet:
    if labels.origin != "annotator":
        return labels
    return replace(labels, name=people.add_person(study, labels.name, "annotator"))


def _label_key(labels: LabelSet, clip: str) -> Key:
    return labels.origin, labels.name, clip


def _person(labels: LabelSet) -> str:
    return labels.name if labels.origin == "annotator" else ""


def _by_clip(found: Iterable[Segment]) -> dict[str, list[Segment]]:
    return grouped(found, lambda segment: segment.clip)


def segment_rows(bundle: Bundle) -> Rows:
    return {
        _label_key(labels, clip): [list(content_of(each)) for each in own]
        for labels, found in bundle.segments.items()
        for clip, own in _by_clip(found).items()
    }


def enrol(study: Study, bundle: Bundle) -> None:
    """Adds the bundle's annotators to the study, and spells their codes as it does."""
    known = cache(partial(_enrolled, study))
    marked, noted, bundle.segments, bundle.notes = bundle.segments, bundle.notes, {}, {}
    for labels, found in marked.items():
        bundle.segments.setdefault(known(labels), []).extend(found)
    for labels, by_clip in noted.items():
        bundle.notes.setdefault(known(labels), {}).update(by_clip)
    present = {known(labels) for labels in (*marked, *noted)}
    spelt = {
        replace(labels, name=people.known_code(study, labels.name) or labels.name): stamp
        for labels, stamp in bundle.exported.items()
    }
    bundle.exported = {
        labels: stamp
        for labels, stamp in spelt.items()
        if labels in present or labels.origin != "annotator" or people.known_code(study, labels.name)
    }


class _Owned:
    """One label set's rows in a source: now, and as the source last had them or was exported with."""

    def __init__(self, giving: Giving, bundle: Bundle, labels: LabelSet, before: Mapping[str, Rows]) -> None:
        self.giving, self.labels, name = giving, labels, (labels.origin, labels.name)
        stamp = giving.before("stamps").get(name) if giving.is_removal else bundle.exported.get(labels)
        self.exported = exported_as(giving.study, labels, stamp) if stamp else None
        self.segments, self.notes = (
            _by_clip(bundle.segments.get(labels, ())),
            dict(bundle.notes.get(labels, {})),
        )
        own = {
            kind: {key[2]: value for key, value in rows.items() if key[:2] == (labels.origin, labels.name)}
            for kind, rows in before.items()
        }
        self.base = {clip: list(map(tuple, rows)) for clip, rows in own["segments"].items()}
        self.base_notes = {clip: ClipNotes(**fields) for clip, fields in own["notes"].items()}
        if stamp and self.exported:
            giving.is_export = True
            giving.gives("stamps", {name: stamp}, _person(labels))
            self._begin_from(self.exported, bundle, is_again=giving.before("stamps").get(name) == stamp)

    def _begin_from(self, exported: Exported, bundle: Bundle, *, is_again: bool) -> None:
        then, named = _by_clip(exported.segments), {clip.id for clip in bundle.clips}
        if self.labels.origin == "annotator":  # an export leaves out the clips that are set aside
            aside = self.giving.study.settings.aside.keys() - self.segments.keys()
            then = {clip: own for clip, own in then.items() if clip not in aside}
        if self.giving.is_removal:  # which takes back its edits, and no more
            self.segments = {clip: then.get(clip, []) for clip in self.base}
            self.notes = {clip: exported.notes.get(clip, ClipNotes()) for clip in self.base_notes}
            return
        # A table that has lost most of its clips is an excerpt, and says nothing about the others.
        is_whole = (
            bundle.is_whole_export
            and bool(bundle.segments)
            and 2 * len(then.keys() & self.segments.keys()) >= len(then)
        )
        scope = (
            then.keys() | self.segments.keys()
            if is_whole
            else self.segments.keys()
            if bundle.is_whole_export
            else named
        )
        self.base = {clip: list(map(content_of, then.get(clip, ()))) for clip in scope} | (
            self.base if is_again else {}
        )
        self.base_notes = {clip: exported.notes.get(clip, ClipNotes()) for clip in self.notes} | (
            self.base_notes if is_again else {}
        )
        self.segments = {clip: [] for clip in self.base} | self.segments

    def warn_outranked(self, count: int) -> None:
        if count:
            owner = self.labels.name or self.labels.origin
            self.giving.warn(
                Message(
                    "Rows in which {owner} keeps the work done in the window, not the file’s: {count}",
                    owner=owner,
                    count=count,
                )
            )


def _put_segments(owned: _Owned) -> None:
    giving, labels = owned.giving, owned.labels
    past = grouped(segments.versions(giving.study, labels), lambda each: each.segment.clip)
    contents = {clip: list(map(content_of, rows)) for clip, rows in owned.segments.items()}
    held = {
        (clip, content_of(each.segment))
        for clip in contents
        for each in past.get(clip, ())
        if not each.author
    }
    is_version = bool(held) and 2 * sum(
        (clip, each) in held for clip, own in contents.items() for each in own
    ) >= len(held)
    giving.gives(
        "segments", {_label_key(labels, clip): own for clip, own in contents.items()}, _person(labels)
    )
    others = giving.others("segments") if giving.is_removal and not owned.exported else {}
    ids, changed, outranked = new_ids(), list[tuple[Segment | None, Segment | None]](), 0
    for clip in owned.base | owned.segments:
        base, rows, key = owned.base.get(clip, []), owned.segments.get(clip, []), _label_key(labels, clip)
        base = [each for each in base if list(each) not in others.get(key, ())]
        if clip not in past:
            changed += [(None, Segment(next(ids), *list(vars(row).values())[1:])) for row in rows]
        elif base != contents.get(clip, []):
            found = edits(rows, base, past[clip], is_export=bool(owned.exported), is_version=is_version)
            changed += found.changed
            outranked += found.outranked
    segments.change_segments(
        giving.study,
        labels,
        "",
        put=[new for _, new in changed if new],
        delete=[old for old, new in changed if old and not new],
    )
    giving.changes += [
        RowChange(
            "segments", _label_key(labels, either.clip), old and vars(old), new and vars(new), _person(labels)
        )
        for old, new in changed
        if (either := old or new)
    ]
    owned.warn_outranked(outranked)


def _said(notes: ClipNotes) -> dict[str, Any]:
    return {
        name: " ".join(value.split()) if isinstance(value, str) else value
        for name, value in vars(notes).items()
    }


def _put_notes(owned: _Owned, stated: Set[Key]) -> None:
    """`stated` are the clips whose notes any file of this import has, since one may hold only the segments."""
    giving, labels = owned.giving, owned.labels
    has_status = not owned.exported and unstated_status(labels) == "done"
    if not (has_status or owned.notes or owned.base_notes):
        return
    stored, worked_on = notes.all_notes(giving.study, labels), clips_worked_on(giving.study, labels)
    unstated = (
        clip for clip, rows in owned.segments.items() if rows and _label_key(labels, clip) not in stated
    )
    for clip in unstated if has_status else ():
        is_untouched = replace(stored.get(clip, ClipNotes()), length=None) == ClipNotes()
        was_opened = clip not in stored or stored[clip].length is not None
        if (is_untouched and was_opened and clip not in worked_on) or clip in owned.base_notes:
            owned.notes[clip] = ClipNotes(status="done")
    others = giving.others("notes") if owned.base_notes.keys() - owned.notes.keys() else {}
    changed, given, outranked, blank = {}, {}, 0, _said(ClipNotes())
    for clip in owned.base_notes | owned.notes:
        key, old = _label_key(labels, clip), stored.get(clip)
        if clip in owned.notes:
            given[key] = vars(owned.notes[clip])
        elif owned.exported or key in others:
            continue
        if old is None and clip not in owned.base_notes and not owned.exported and clip not in worked_on:
            changed[clip] = owned.notes[clip]
            giving.changes.append(RowChange("notes", key, None, given[key], _person(labels)))
            continue
        new, held = _said(owned.notes.get(clip, ClipNotes())), _said(old or ClipNotes())
        # What a file leaves blank stays, unless that file had filled it in.
        base = _said(owned.base_notes[clip]) if clip in owned.base_notes else blank | {"status": None}
        edited = {
            name: value
            for name, value in new.items()
            if value not in (base[name], held[name]) and (name != "seeded" or value)
        }
        if (
            edited
            and clip in worked_on
            and not (owned.exported and all(held[name] == base[name] for name in edited))
        ):
            outranked += 1
        elif edited or (old is None and clip in owned.notes and not owned.exported):
            changed[clip] = replace(
                old or ClipNotes(),
                **{name: getattr(owned.notes.get(clip, ClipNotes()), name) for name in edited},
            )
            giving.changes.append(
                RowChange("notes", key, old and vars(old), vars(changed[clip]), _person(labels))
            )
    giving.gives("notes", given, _person(labels))
    notes.change_notes(giving.study, labels, "", changed)
    owned.warn_outranked(outranked)


def put_labels(giving: Giving, bundle: Bundle, stated: Set[Key]) -> None:
    before = {kind: giving.before(kind) for kind in ("segments", "notes")}
    earlier = {LabelSet(cast(Any, key[0]), key[1]) for rows in before.values() for key in rows}
    if (
        giving.before("stamps") and not giving.is_removal
    ):  # another export under the same name takes nothing back
        earlier = set()
    for labels in sorted({*bundle.segments, *bundle.notes, *bundle.exported, *earlier}):
        owned = _Owned(giving, bundle, labels, before)
        _put_segments(owned)
        _put_notes(owned, stated)


def stated_notes(bundles: Iterable[Bundle]) -> set[Key]:
    return {
        _label_key(labels, clip)
        for bundle in bundles
        for labels, by_clip in bundle.notes.items()
        for clip in by_clip
    }


def put_cues(giving: Giving, bundle: Bundle) -> None:
    def rows(by_lane: Mapping[tuple[str, str], Sequence[Cue]]) -> Rows:
        return {
            key: sorted([round(cue.start, 3), round(cue.end, 3), cue.text] for cue in own)
            for key, own in by_lane.items()
        }

    study = giving.study
    given = {
        (clip, lane): own
        for clip, found in bundle.cues.items()
        for lane, own in grouped(found, lambda cue: cue.lane).items()
    }
    changes = giving.settle("cues", rows(given), lambda: rows(cues.all_cues(study)))
    cues.delete_lanes(study, [each.key for each in changes])
    for each in changes:
        cues.put_cues(study, {each.key[0]: [Cue(each.key[1], *cue) for cue in each.new or ()]})
        old, new = (Counter(map(tuple, side or ())) for side in (each.old, each.new))
        giving.changes += [
            RowChange("cues", each.key, *pair)
            for pair in zip_longest((old - new).elements(), (new - old).elements())
        ]
