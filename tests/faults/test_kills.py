import subprocess
import sys
from pathlib import Path


def test_a_kill_in_each_kind_of_work_loses_nothing(built_demo):
    command = [sys.executable, "-m", "tests.faults", "--rounds", "6", "--demo", built_demo]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.count("'kills': 1") == 6
