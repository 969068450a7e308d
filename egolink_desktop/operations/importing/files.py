"""Bringing outside files into a study: all of them, or none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from egolink_desktop.formats.described import description_called, well_named
from egolink_desktop.formats.detect import Contents, read_path
from egolink_desktop.formats.e3 import clip_table_beside
from egolink_desktop.formats.text import Reading
from egolink_desktop.media.locate import find_files, refuse_garbled_names, search_folder
from egolink_desktop.metrics._task_audit import audit_task
from egolink_desktop.model.benchmarks import Benchmark, Description
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.items import QUESTION_ID, ItemId, QuestionKey, task_item
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.segments import IMPORTED, LabelSet
from egolink_desktop.operations.importing.labels import add_cues, add_notes, add_segments, set_called
from egolink_desktop.operations.importing.work import (
    import_answers,
    import_episodes,
    import_question_ids,
    model_name,
)
from egolink_desktop.study import clips, items, keys
from egolink_desktop.study.file import Study, is_study
from egolink_desktop.study.protocol import get_protocol


@dataclass(frozen=True)
class ImportOptions:
    media: Path | None = None
    model: str | None = None
    annotator: str | None = None
    encoding: str | None = None
    skip_bad_rows: bool = False
    benchmark: str | Description | None = None  # as `--benchmark` gives it, or as the dialog does

    @property
    def labels(self) -> LabelSet:
        if self.model and self.annotator:
            raise UserError("a file is either a model's or an annotator's, not both")
        if self.model:
            return LabelSet("model", model_name(self.model))
        return LabelSet("annotator", self.annotator) if self.annotator else IMPORTED


@dataclass(frozen=True)
class ImportSummary:
    added: Mapping[str, int]
    warnings: Sequence[Message]


class BadRows(UserError):
    """Some rows cannot be labels. Nothing was imported, and `skip_bad_rows` would import the rest."""

    def __init__(self, rows: Sequence[Message]) -> None:
        super().__init__(
            "{first}. Rows that cannot be imported: {count}; --skip-bad-rows lists them and imports the rest",
            first=rows[0],
            count=len(rows),
        )
        self.rows = rows


def _add_clips(study: Study, named: Sequence[Clip], media: Path | None, progress: Progress) -> int:
    """Returns how many of the clips have no file. A clip whose file is known keeps it, unless `media` is given."""
    stored = {clip.id: clip for clip in named} | {clip.id: clip for clip in clips.all_clips(study)}
    refuse_garbled_names(named)
    clips.add_clips(study, named)
    moved, missing = [], {}
    for done, clip in enumerate(named):
        progress(done, len(named))
        if media and find_files(there := clip.below(media)):
            moved.append(there)
        elif not find_files(stored[clip.id]):
            if clip != stored[clip.id] and find_files(clip):
                moved.append(clip)
            else:
                missing[clip.id] = clip.below(media) if media else clip
    if media and missing:
        found = search_folder(list(missing.values()), media, progress)
        for clip in found:
            del missing[clip.id]
        # Clips that arrive later are looked for where the user said that they would be.
        moved += [*found, *missing.values()]
    refuse_garbled_names(moved)
    clips.move_clips(study, moved)
    return len(missing)


def _refuse_clashing_videos(study: Study, named: Sequence[Clip]) -> None:
    """Two different files under one clip's name would silently lose one of them."""
    first = {clip.id: clip for clip in clips.all_clips(study)}
    for clip in named:
        if (rival := first.setdefault(clip.id, clip)) == clip or not (media := find_files(clip)):
            continue
        if not (known := find_files(rival)):
            first[clip.id] = clip
        elif (file := media[0]) != (other := known[0]) and Path(file).stat().st_size != Path(
            other
        ).stat().st_size:
            raise UserError(
                "{file} and {other} would both be clip {id}; rename one", file=file, other=other, id=clip.id
            )


def _keys_in_stored_order(study: Study, bundle: Bundle) -> dict[ItemId, QuestionKey]:
    """A key file may list a question's choices in another order than the file that was taken."""
    stored = {(question.benchmark, question.id): question for question in items.all_questions(study)}
    found = dict(bundle.question_keys)
    for question in bundle.questions:
        item = (question.benchmark, question.id)
        known = stored[item]
        if (known.text, known.clip, sorted(known.choices)) != (
            question.text,
            question.clip,
            sorted(question.choices),
        ):
            raise UserError("the study has a different question with the id {id}", id=question.id)
        if known.choices != question.choices and isinstance(key := found.get(item), int):
            found[item] = known.choices.index(question.choices[key])
    return found


def _add_tasks(study: Study, bundle: Bundle) -> None:
    items.add_tasks(study, bundle.tasks)
    items.add_kit(study, bundle.kit)
    stored, kit = {task.id: task for task in items.all_tasks(study)}, items.get_kit(study)
    changed = [task.id for task in bundle.tasks if stored[task.id].instruction != task.instruction]
    changed += [name for name, database in bundle.kit.databases.items() if kit.databases[name] != database]
    if changed:
        raise UserError(
            "the study has another version of {name}; import this kit into a new study", name=changed[0]
        )


def _describe(study: Study, told: Description) -> Iterator[Message]:
    known = {each.name.casefold(): each for each in study.settings.benchmarks}
    if (before := known.get(told.name.casefold(), told)).name != told.name:
        raise UserError("this study spells the benchmark “{name}”", name=before.name)
    study.settings.benchmarks = tuple((known | {told.name.casefold(): told}).values())
    if not get_protocol(study).takes(Benchmark.described(told)):
        yield Message("The protocol leaves {name} out, so it will not be dealt.", name=told.name)


def _add_bundle(study: Study, bundle: Bundle, media: Path | None, progress: Progress) -> list[Message]:
    """Returns warnings."""
    warnings = [warning for told in bundle.described for warning in _describe(study, told)]
    if not (bundle.questions or bundle.tasks or bundle.segments or bundle.notes or bundle.cues):
        _refuse_clashing_videos(study, bundle.clips)
    if missing := _add_clips(study, bundle.clips, media, progress):
        total = len(bundle.clips)
        warnings.append(
            Message("No file was found for {count} of {total} clips.", count=missing, total=total)
        )
    clips.set_splits(study, bundle.splits)
    replaced = 0
    if bundle.questions:
        items.add_questions(study, bundle.questions)
        replaced += keys.add_keys(study, _keys_in_stored_order(study, bundle))
    if bundle.tasks:
        _add_tasks(study, bundle)
        replaced += keys.add_keys(study, {task_item(item): key for item, key in bundle.task_keys.items()})
        keyed = [task for task in bundle.tasks if task.id in bundle.task_keys]
        items.flag_tasks(
            study, {task.id: bool(audit_task(task, bundle.task_keys[task.id], bundle.kit)) for task in keyed}
        )
    if replaced:
        warnings.append(Message("Keys replaced by a new version: {count}", count=replaced))
    for labels, found in bundle.segments.items():
        add_segments(study, labels, found)
    return warnings


def _store(
    study: Study, read: Sequence[Contents], options: ImportOptions, reading: Reading, progress: Progress
) -> dict[str, int]:
    """Returns the counts of what `items.counts` leaves out."""
    media = options.media.resolve() if options.media else None
    for contents in read:
        for bundle in contents.bundles:
            try:
                warnings = _add_bundle(study, bundle, media, progress)
            except UserError as error:
                raise error.at(contents.path) from error
            reading.warnings += bundle.warnings
            reading.warnings += [
                Message("{file}: {cause}", file=contents.path, cause=each) for each in warnings
            ]
    for contents in read:
        progress(0, 0)
        if contents.question_ids:
            import_question_ids(study, contents.question_ids, contents.path)
        for table in contents.answers:
            import_answers(study, table, options.model, reading)
        if contents.episodes:
            import_episodes(study, contents, options.model, reading)
    bundles = [bundle for contents in read for bundle in contents.bundles]
    return {
        "notes": add_notes(study, bundles, reading.warnings),
        "cues": sum(add_cues(study, bundle.cues) for bundle in bundles),
    }


def _read(
    study: Study, paths: Sequence[Path], options: ImportOptions, reading: Reading, progress: Progress
) -> list[Contents]:
    labels = options.labels
    if labels.origin == "annotator" and labels.name.strip():
        labels = set_called(study, labels.name)
    reading.labels, reading.emotions = labels, [emotion.name for emotion in study.settings.emotions]
    asked = options.benchmark
    reading.described = (
        description_called(asked, study.settings.benchmarks)
        if isinstance(asked, str)
        else asked and well_named(asked)
    )
    reading.clips = {clip.id: clip for clip in clips.all_clips(study)}
    read = []
    for path in paths:
        progress(0, 0)
        if is_study(path):
            raise UserError("this is a study, not a file to import").at(path)
        read.append(read_path(path, reading))
        for bundle in read[-1].bundles:
            reading.clips |= {clip.id: clip for clip in bundle.clips if clip.id not in reading.clips}
        if path.is_file() and (beside := clip_table_beside(path)).is_file() and beside not in paths:
            reading.warnings.append(
                Message("{file} has the clips’ sentiment and status; import it too.", file=beside)
            )
    if reading.bad_rows:
        if not options.skip_bad_rows:
            raise BadRows(reading.bad_rows)
        reading.warnings[:0] = [Message("Left out: {cause}", cause=row) for row in reading.bad_rows]
    return read


def _named_questions(study: Study) -> int:
    return sum(QUESTION_ID in question.facts for question in items.all_questions(study))


def import_files(
    study_path: Path,
    paths: Sequence[Path],
    options: ImportOptions | None = None,
    progress: Progress = unwatched,
) -> ImportSummary:
    """Creates the study if there is none. Importing the same files again adds nothing."""
    options = options or ImportOptions()
    if options.media and not options.media.is_dir():
        raise UserError("there is no such folder").at(options.media)
    reading = Reading(options.encoding, progress, bad_rows=[])
    with Study.open(study_path) if study_path.exists() else Study.drafted(study_path) as study:
        read = _read(study, paths, options, reading, progress)
        with study.writing():
            before, named = items.counts(study), _named_questions(study)
            others = _store(study, read, options, reading, progress)
            added = {name: count - before[name] for name, count in items.counts(study).items()}
            if newly_named := _named_questions(study) - named:
                added["question_ids"] = newly_named
    return ImportSummary(added | others, reading.warnings)
