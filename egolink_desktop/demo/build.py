"""This module builds the demo study, once."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from platformdirs import user_data_path

from egolink_desktop.demo import files
from egolink_desktop.demo.baseline import simulate_baseline
from egolink_desktop.importing.files import ImportOptions, import_files
from egolink_desktop.media.drawing.scripts import scenes
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.replacing import replacing
from egolink_desktop.study.backups import backup_folder
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import add_person

# The demo's files have their own folder, so that a real `data` or `kit` beside the study is never overwritten.
FILES_FOLDER = "demo-files"


def default_folder() -> Path:
    return user_data_path("egolink-desktop", appauthor=False) / "demo"


def build_demo(folder: Path, progress: Progress = unwatched, *, with_baseline: bool = True) -> Path:
    """Build `folder/demo.egolink` and return its path. It appears last, so an interrupted build is redone."""
    path = folder / "demo.egolink"
    if path.exists():
        return path
    try:
        (folder / FILES_FOLDER).mkdir(parents=True, exist_ok=True)
        _film_scenes(folder / FILES_FOLDER, progress)
        with replacing(path) as draft:
            _fill_study(draft, folder / FILES_FOLDER)
            if with_baseline:
                with Study.open(draft) as study:
                    simulate_baseline(study)
            shutil.rmtree(backup_folder(draft), ignore_errors=True)
    except OSError as error:
        raise UserError("the demo cannot be written ({reason})", reason=error.strerror).at(folder) from error
    return path


def _film_scenes(folder: Path, progress: Progress) -> None:
    from egolink_desktop.media.drawing.film import film

    script = scenes()
    progress(0, len(script))
    # Drawing holds the interpreter and encoding does not, so two scenes overlap well and more do not.
    pool = ThreadPoolExecutor(2)
    try:
        for done, _ in enumerate(pool.map(lambda scene: film(scene, folder / scene.file), script), 1):
            progress(done, len(script))
    finally:
        pool.shutdown(cancel_futures=True)


def _fill_study(path: Path, folder: Path) -> None:
    import_files(path, [files.write_questions(folder), files.write_labels(folder), files.write_kit(folder)])
    import_files(path, [files.write_sentiments(folder), files.write_subtitles(folder)])
    import_files(path, [files.write_egocross(folder)])
    with Study.open(path) as study:
        study.settings.simulated = True
        study.settings.simulated_people = files.SIMULATED_ANNOTATORS
    for name in files.SIMULATED_ANNOTATORS:
        import_files(path, files.write_simulated_annotator(folder, name), ImportOptions(annotator=name))
    runs = [files.write_simulated_answers(folder), files.write_simulated_run(folder)]
    import_files(path, runs, ImportOptions(model=files.SIMULATED_MODEL))
    with Study.open(path) as study:
        add_person(study, "A01", "annotator")
        add_person(study, "S01", "subject")
