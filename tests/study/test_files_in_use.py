"""Files that another program has open. Windows does not replace, rename or delete those; other systems do."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from egolink_desktop.media.cache import Cache
from egolink_desktop.model import error_log
from egolink_desktop.model.clips import Media
from egolink_desktop.model.errors import UserError
from egolink_desktop.study import backups
from egolink_desktop.study.connection import StudyLost
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import add_person
from tests.samples import write

only_windows = pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file is in nobody's way")


@contextmanager
def locked(path):
    """Open and shared with nobody, as some backup and sync programs have it."""
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@pytest.fixture
def path(tmp_path):
    with Study.create(tmp_path / "s.egolink") as study:
        return study.path


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@only_windows
@pytest.mark.parametrize(("kind", "name"), [("e3", "labels.csv"), ("scores", "s.xlsx"), ("elan", "")])
def test_an_export_over_an_open_file_says_so_and_changes_none_of_its_files(
    egolink, demo, tmp_path, kind, name
):
    out = tmp_path / "out"
    egolink("export", demo, kind, out / name)
    old = {write(file, "old").name: b"old" for file in out.iterdir()}
    for held in old:
        with (out / held).open("rb"):
            said = egolink("export", demo, kind, out / name, code=2).err
        assert f"{held}: cannot be written; is it open in another program" in said
        assert contents(out) == old
    egolink("export", demo, kind, out / name)
    assert contents(out).keys() == old.keys() and b"old" not in contents(out).values()


def test_the_cache_keeps_to_its_cap_around_a_part_that_is_being_read(monkeypatch):
    monkeypatch.setattr("egolink_desktop.media.cache.GIB", 32_000)
    cache = Cache(Media(()), "parts")
    cache.write(bytes(10_000), 0)
    os.utime(cache.path(0), (0, 0))
    with cache.path(0).open("rb") as reading:
        for part in range(1, 100):
            cache.write(bytes(1000), part)
            assert sum(file.stat().st_size for file in cache.path().parent.iterdir()) <= 64_000
        assert reading.read() == bytes(10_000) and cache.has(99)


def test_a_part_can_be_built_again_while_it_is_being_read():
    cache = Cache(Media(()), "parts")
    cache.write(b"same")
    with cache.path().open("rb"):
        cache.write(b"same")
    assert list(contents(cache.path().parent).values()) == [b"same"]


def test_backups_go_on_while_old_ones_are_open_and_those_go_later(path):
    with Study.open(path) as study:
        oldest = backups.back_up(study, "working")
        os.utime(abandoned := write(oldest.with_name(".left.part"), ""), (0, 0))
        with oldest.open("rb"), abandoned.open("rb"):
            made = [backups.back_up(study, "working") for _ in range(backups.KEPT + 1)]
        made.append(backups.back_up(study, "working"))
    assert sorted(oldest.parent.iterdir()) == made[-backups.KEPT :]


@only_windows
def test_restoring_over_an_open_study_says_so_and_changes_nothing(egolink, path):
    with Study.open(path) as study:
        backup = backups.back_up(study, "working")
        study.settings.customer_model = "later"
        said = egolink("restore", path, backup, code=2).err
        assert f"{path}: cannot be written; is it open in another program" in said
        assert study.settings.customer_model == "later" and backups.backups(study) == [backup]
    egolink("restore", path, backup)


@only_windows
def test_a_locked_study_is_not_taken_for_a_lost_one(path):
    with locked(path), pytest.raises(UserError, match="cannot be read") as raised:
        Study.open(path)
    assert not isinstance(raised.value, StudyLost)


@only_windows
def test_a_withdrawal_names_the_locked_backup_and_can_be_finished(egolink, path):
    with Study.open(path) as study:
        add_person(study, "Zebedee", "subject")
        backup = backups.back_up(study, "working")
    with locked(backup):
        assert backup.name in egolink("withdraw", path, "Zebedee", code=2).err
    egolink("withdraw", path, "Zebedee")
    assert b"Zebedee" not in backup.read_bytes()


def test_an_error_is_logged_while_a_full_log_is_open_and_the_log_stays_bounded():
    log = error_log.log_error(ValueError("first"))
    os.truncate(log, error_log.MOST_BYTES + 1)
    with log.open("rb"):
        error_log.log_error(ValueError("second"))
    assert b"second" in log.read_bytes()
    error_log.log_error(ValueError("third"))
    assert log.stat().st_size < 1000 and b"first" in Path(f"{log}.1").read_bytes()
