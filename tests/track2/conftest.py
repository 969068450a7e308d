import pytest

from egolink_desktop.formats.kit import read_kit
from egolink_desktop.formats.text import Reading


@pytest.fixture(scope="session")
def real_bundle(real_kit):
    return read_kit(real_kit, Reading())
