import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The benchmarks' real files, which belong to their authors and are read in place."""
    if not (SHARED / "egobench").is_dir():
        pytest.skip("the real benchmark data is not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def real_kit(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    subprocess.run([sys.executable, shared / "egobench/lay_out_kit.py", folder], check=True)
    return folder


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps caches and the demo away from the user's own, and fails a test that leaves a thread."""
    home = tmp_path_factory.mktemp("home")
    for variable in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(variable, str(home / variable))
    before = set(threading.enumerate())
    yield home
    started = [t for t in set(threading.enumerate()) - before if not isinstance(t, threading._DummyThread)]
    for thread in started:
        thread.join(5)
    assert [thread for thread in started if thread.is_alive()] == []
