"""The tests leave the user's own cache, logs and demo alone."""

import subprocess
import sys
from pathlib import Path

PLACES = """
from egolink_desktop.demo.build import default_folder
from egolink_desktop.media.cache import Cache
from egolink_desktop.model.clips import Media
from egolink_desktop.model.error_log import log_error

print(default_folder(), Cache(Media(()), None).path(), log_error(ValueError()), sep="\\n")
"""


def test_a_program_started_by_a_test_writes_in_the_tests_own_home(private_home):
    command = [sys.executable, "-X", "utf8", "-c", PLACES]
    ran = subprocess.run(command, input="", capture_output=True, encoding="utf-8", check=True)
    assert [Path(line).is_relative_to(private_home) for line in ran.stdout.splitlines()] == [True] * 3
