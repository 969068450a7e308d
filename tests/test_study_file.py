import sqlite3
from contextlib import closing

import pytest

from egolink_desktop.model.errors import UserError
from egolink_desktop.study import schema
from egolink_desktop.study.file import Study


@pytest.fixture
def path(tmp_path):
    with Study.create(tmp_path / "研究 #1?.egolink") as study:
        study.set_setting("kept", "yes")
        return study.path


@pytest.fixture
def later_release():
    """Adds a migration for the length of a test."""
    released = list(schema.MIGRATIONS)
    yield schema.MIGRATIONS.append
    schema.MIGRATIONS[:] = released


def test_an_older_study_is_migrated_whole(path, later_release):
    later_release(lambda db: db.execute("create table later (x)"))
    with Study.open(path) as study:
        assert study.value("pragma user_version") == len(schema.MIGRATIONS)
        assert (study.setting("kept"), study.rows("select * from later")) == ("yes", [])


def test_a_failed_migration_changes_nothing(path, later_release):
    def fail_half_way(db):
        db.execute("drop table settings")
        raise RuntimeError

    before = path.read_bytes()
    later_release(fail_half_way)
    with pytest.raises(RuntimeError):
        Study.open(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("user_version = 999", "newer version"), ("application_id = 1", "not an EgoLink study")],
)
def test_a_newer_or_foreign_file_is_refused_untouched(path, pragma, cause):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"pragma {pragma}")
    before = path.read_bytes()
    with pytest.raises(UserError, match=cause):
        Study.open(path)
    assert path.read_bytes() == before


def test_creating_never_replaces_a_file(path):
    with pytest.raises(UserError, match="already exists"):
        Study.create(path)
